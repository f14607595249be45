#include "arm_compute/runtime/functions/FuseBatchNormalization.h"

#include "src/core/operators/Normalization.h"
#include "src/functions/Call.h"

namespace arm_compute::functions
{
namespace
{

Call<ops::FuseBatchNormalization> make_call(Argument input_weights, Argument bn_mean, Argument bn_var,
                                            Argument fused_weights, Argument fused_bias, Argument input_bias,
                                            Argument bn_beta, Argument bn_gamma, float epsilon,
                                            FuseBatchNormalizationType fbn_type)
{
    const DataLayout  layout = input_weights.layout();
    const AxisMapping mapping =
        fbn_type == FuseBatchNormalizationType::CONVOLUTION ? image(layout) : depthwise_weights(layout);
    return {"FuseBatchNormalization",
            {epsilon},
            {make_input("input_weights", input_weights, mapping), make_input("bn_mean", bn_mean, vector()),
             make_input("bn_var", bn_var, vector()), make_input("bn_beta", bn_beta, vector()).optional(),
             make_input("bn_gamma", bn_gamma, vector()).optional(),
             make_input("input_bias", input_bias, vector()).optional(),
             make_output("fused_weights", fused_weights.or_else(input_weights), mapping),
             make_output("fused_bias", fused_bias.or_else(input_bias), vector())}};
}
} // namespace

template <typename Backend>
void FuseBatchNormalization<Backend>::configure(const Tensor *input_weights, const Tensor *bn_mean,
                                                const Tensor *bn_var, Tensor *fused_weights,
                                                Tensor *fused_bias, const Tensor *input_bias,
                                                const Tensor *bn_beta, const Tensor *bn_gamma, float epsilon,
                                                FuseBatchNormalizationType fbn_type)
{
    configure_call<Backend>(make_call(input_weights, bn_mean, bn_var, fused_weights, fused_bias, input_bias,
                                      bn_beta, bn_gamma, epsilon, fbn_type));
}

template <typename Backend>
Status FuseBatchNormalization<Backend>::validate(const ITensorInfo *input_weights, const ITensorInfo *bn_mean,
                                                 const ITensorInfo *bn_var, const ITensorInfo *fused_weights,
                                                 const ITensorInfo *fused_bias, const ITensorInfo *input_bias,
                                                 const ITensorInfo *bn_beta, const ITensorInfo *bn_gamma,
                                                 float epsilon, FuseBatchNormalizationType fbn_type)
{
    return validate_call<Backend>(make_call(input_weights, bn_mean, bn_var, fused_weights, fused_bias,
                                            input_bias, bn_beta, bn_gamma, epsilon, fbn_type));
}

TIDEPOOL_INSTANTIATE_FUNCTION(FuseBatchNormalization);
} // namespace arm_compute::functions
