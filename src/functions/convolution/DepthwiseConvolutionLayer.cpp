#include "arm_compute/runtime/functions/DepthwiseConvolutionLayer.h"

#include "src/core/operators/Convolution.h"
#include "src/functions/Call.h"

namespace arm_compute::functions
{
namespace
{
/// Lets validate() reject what configure() would, although it sees no tensors.
Status check_in_place(const ops::DepthwiseConvolution &attributes, Argument output)
{
    TIDEPOOL_RETURN_ERROR_IF(!output && !attributes.may_overwrite(0),
                             "only a 1x1 kernel with a multiplier of 1 and no stride or padding can work in "
                             "place; give it an output");
    return {};
}

Call<ops::DepthwiseConvolution> make_call(Argument input, Argument weights, Argument biases, Argument output,
                                          const PadStrideInfo &conv_info, unsigned int depth_multiplier,
                                          const ActivationLayerInfo &act_info, const Size2D &dilation)
{
    const DataLayout                layout = input.layout();
    const ops::DepthwiseConvolution attributes{ops::SlidingWindow(conv_info, dilation), depth_multiplier,
                                               act_info, layout};
    return {"DepthwiseConvolutionLayer",
            attributes,
            {make_input("input", input, image(layout)),
             make_weights("weights", weights, depthwise_weights(layout)),
             make_weights("biases", biases, vector()).optional(),
             make_output("output", output.or_else(input), image(layout))},
            check_in_place(attributes, output)};
}
} // namespace

template <typename Backend>
void DepthwiseConvolutionLayer<Backend>::configure(const Tensor *input, const Tensor *weights,
                                                   const Tensor *biases, Tensor *output,
                                                   const PadStrideInfo       &conv_info,
                                                   unsigned int               depth_multiplier,
                                                   const ActivationLayerInfo &act_info,
                                                   const Size2D              &dilation)
{
    configure_call<Backend>(
        make_call(input, weights, biases, output, conv_info, depth_multiplier, act_info, dilation));
}

template <typename Backend>
Status DepthwiseConvolutionLayer<Backend>::validate(const ITensorInfo *input, const ITensorInfo *weights,
                                                    const ITensorInfo *biases, const ITensorInfo *output,
                                                    const PadStrideInfo       &conv_info,
                                                    unsigned int               depth_multiplier,
                                                    const ActivationLayerInfo &act_info,
                                                    const Size2D              &dilation)
{
    return validate_call<Backend>(
        make_call(input, weights, biases, output, conv_info, depth_multiplier, act_info, dilation));
}

TIDEPOOL_INSTANTIATE_FUNCTION(DepthwiseConvolutionLayer);
} // namespace arm_compute::functions
