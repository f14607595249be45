#include "arm_compute/runtime/functions/BatchNormalizationLayer.h"

#include "src/core/operators/Normalization.h"
#include "src/functions/Call.h"

namespace arm_compute::functions
{
namespace
{

Call<ops::BatchNormalization> make_call(Argument input, Argument output, Argument mean, Argument var,
                                        Argument beta, Argument gamma, float epsilon,
                                        const ActivationLayerInfo &act_info)
{
    const AxisMapping mapping = image(input.layout());
    return {"BatchNormalizationLayer",
            {epsilon, act_info},
            {make_input("input", input, mapping), make_input("mean", mean, vector()),
             make_input("var", var, vector()), make_input("beta", beta, vector()).optional(),
             make_input("gamma", gamma, vector()).optional(),
             make_output("output", output.or_else(input), mapping)}};
}
} // namespace

template <typename Backend>
void BatchNormalizationLayer<Backend>::configure(const Tensor *input, Tensor *output, const Tensor *mean,
                                                 const Tensor *var, const Tensor *beta, const Tensor *gamma,
                                                 float epsilon, const ActivationLayerInfo &act_info)
{
    configure_call<Backend>(make_call(input, output, mean, var, beta, gamma, epsilon, act_info));
}

template <typename Backend>
Status BatchNormalizationLayer<Backend>::validate(const ITensorInfo *input, const ITensorInfo *output,
                                                  const ITensorInfo *mean, const ITensorInfo *var,
                                                  const ITensorInfo *beta, const ITensorInfo *gamma,
                                                  float epsilon, const ActivationLayerInfo &act_info)
{
    return validate_call<Backend>(make_call(input, output, mean, var, beta, gamma, epsilon, act_info));
}

TIDEPOOL_INSTANTIATE_FUNCTION(BatchNormalizationLayer);
} // namespace arm_compute::functions
