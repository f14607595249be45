#include "arm_compute/runtime/functions/FullyConnectedLayer.h"

#include "src/core/operators/MatMul.h"
#include "src/functions/Call.h"
#include "src/functions/GemmOptions.h"

namespace arm_compute::functions
{
namespace
{

Call<ops::FullyConnected> make_call(Argument input, Argument weights, Argument biases, Argument output,
                                    const FullyConnectedLayerInfo &fc_info, const WeightsInfo &weights_info)
{
    ops::FullyConnected attributes{fc_info.activation_info};
    attributes.allows_bfloat16 = fc_info.enable_fast_math;
    if (input.layout() == DataLayout::NHWC && fc_info.weights_trained_layout == DataLayout::NCHW)
    {
        attributes.flattening_order = {-1, -3, -2};
    }
    else if (input.layout() == DataLayout::NCHW && fc_info.weights_trained_layout == DataLayout::NHWC)
    {
        attributes.flattening_order = {-2, -1, -3};
    }
    const AxisMapping matrix = fc_info.transpose_weights && !fc_info.are_weights_reshaped
                                   ? AxisMapping{{1, 0}}
                                   : AxisMapping{{0, 1}};
    const Constness   constness =
        fc_info.retain_internal_weights ? Constness::Constant : get_constness(weights_info);
    return {"FullyConnectedLayer",
            attributes,
            {make_input("input", input), make_weights("weights", weights, matrix).with_constness(constness),
             make_weights("biases", biases, vector()).optional(), make_output("output", output)},
            check_weights_info(weights_info)};
}
} // namespace

template <typename Backend>
void FullyConnectedLayer<Backend>::configure(const Tensor *input, const Tensor *weights, const Tensor *biases,
                                             Tensor *output, const FullyConnectedLayerInfo &fc_info,
                                             const WeightsInfo &weights_info)
{
    configure_call<Backend>(make_call(input, weights, biases, output, fc_info, weights_info));
}

template <typename Backend>
Status FullyConnectedLayer<Backend>::validate(const ITensorInfo *input, const ITensorInfo *weights,
                                              const ITensorInfo *biases, const ITensorInfo *output,
                                              const FullyConnectedLayerInfo &fc_info,
                                              const WeightsInfo             &weights_info)
{
    return validate_call<Backend>(make_call(input, weights, biases, output, fc_info, weights_info));
}

TIDEPOOL_INSTANTIATE_FUNCTION(FullyConnectedLayer);
} // namespace arm_compute::functions
