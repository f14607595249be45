#include "arm_compute/runtime/functions/ConvolutionLayer.h"

#include "arm_compute/runtime/functions/DirectConvolutionLayer.h"
#include "arm_compute/runtime/functions/GEMMConv2d.h"
#include "arm_compute/runtime/functions/GEMMConvolutionLayer.h"
#include "arm_compute/runtime/functions/WinogradConvolutionLayer.h"
#include "src/core/operators/Convolution.h"
#include "src/functions/Call.h"
#include "src/functions/GemmOptions.h"

namespace arm_compute::functions
{
namespace
{

Call<ops::Convolution> make_convolution_call(const char *name, Argument input, Argument weights,
                                             Argument biases, Argument output, const PadStrideInfo &conv_info,
                                             const WeightsInfo &weights_info, const Size2D &dilation,
                                             const ActivationLayerInfo &act_info, bool enable_fast_math,
                                             unsigned int num_groups)
{
    const DataLayout layout = input.layout();
    return {name,
            {ops::SlidingWindow(conv_info, dilation), num_groups, act_info, layout, enable_fast_math},
            {make_input("input", input, image(layout)),
             make_weights("weights", weights, image(layout)).with_constness(get_constness(weights_info)),
             make_weights("biases", biases, vector()).optional(), make_input("residual", nullptr).optional(),
             make_output("output", output, image(layout))},
            check_weights_info(weights_info)};
}
} // namespace

template <typename Backend>
void ConvolutionLayer<Backend>::configure(const Tensor *input, const Tensor *weights, const Tensor *biases,
                                          Tensor *output, const PadStrideInfo &conv_info,
                                          const WeightsInfo &weights_info, const Size2D &dilation,
                                          const ActivationLayerInfo &act_info, bool enable_fast_math,
                                          unsigned int num_groups)
{
    configure_call<Backend>(make_convolution_call("ConvolutionLayer", input, weights, biases, output,
                                                  conv_info, weights_info, dilation, act_info,
                                                  enable_fast_math, num_groups));
}

template <typename Backend>
Status ConvolutionLayer<Backend>::validate(const ITensorInfo *input, const ITensorInfo *weights,
                                           const ITensorInfo *biases, const ITensorInfo *output,
                                           const PadStrideInfo &conv_info, const WeightsInfo &weights_info,
                                           const Size2D &dilation, const ActivationLayerInfo &act_info,
                                           bool enable_fast_math, unsigned int num_groups)
{
    return validate_call<Backend>(make_convolution_call("ConvolutionLayer", input, weights, biases, output,
                                                        conv_info, weights_info, dilation, act_info,
                                                        enable_fast_math, num_groups));
}

TIDEPOOL_INSTANTIATE_FUNCTION(ConvolutionLayer);

template <typename Backend>
void GEMMConvolutionLayer<Backend>::configure(const Tensor *input, const Tensor *weights,
                                              const Tensor *biases, Tensor *output,
                                              const PadStrideInfo &conv_info, const WeightsInfo &weights_info,
                                              const Size2D &dilation, const ActivationLayerInfo &act_info,
                                              bool enable_fast_math, unsigned int num_groups)
{
    configure_call<Backend>(make_convolution_call("GEMMConvolutionLayer", input, weights, biases, output,
                                                  conv_info, weights_info, dilation, act_info,
                                                  enable_fast_math, num_groups));
}

template <typename Backend>
Status GEMMConvolutionLayer<Backend>::validate(const ITensorInfo *input, const ITensorInfo *weights,
                                               const ITensorInfo *biases, const ITensorInfo *output,
                                               const PadStrideInfo &conv_info,
                                               const WeightsInfo &weights_info, const Size2D &dilation,
                                               const ActivationLayerInfo &act_info, bool enable_fast_math,
                                               unsigned int num_groups)
{
    return validate_call<Backend>(make_convolution_call("GEMMConvolutionLayer", input, weights, biases,
                                                        output, conv_info, weights_info, dilation, act_info,
                                                        enable_fast_math, num_groups));
}

TIDEPOOL_INSTANTIATE_FUNCTION(GEMMConvolutionLayer);

template <typename Backend>
void DirectConvolutionLayer<Backend>::configure(const Tensor *input, const Tensor *weights,
                                                const Tensor *biases, Tensor *output,
                                                const PadStrideInfo       &conv_info,
                                                const ActivationLayerInfo &act_info)
{
    configure_call<Backend>(make_convolution_call("DirectConvolutionLayer", input, weights, biases, output,
                                                  conv_info, {}, {1, 1}, act_info, false, 1));
}

template <typename Backend>
Status DirectConvolutionLayer<Backend>::validate(const ITensorInfo *input, const ITensorInfo *weights,
                                                 const ITensorInfo *biases, const ITensorInfo *output,
                                                 const PadStrideInfo       &conv_info,
                                                 const ActivationLayerInfo &act_info)
{
    return validate_call<Backend>(make_convolution_call("DirectConvolutionLayer", input, weights, biases,
                                                        output, conv_info, {}, {1, 1}, act_info, false, 1));
}

TIDEPOOL_INSTANTIATE_FUNCTION(DirectConvolutionLayer);

template <typename Backend>
void WinogradConvolutionLayer<Backend>::configure(const Tensor *input, const Tensor *weights,
                                                  const Tensor *biases, Tensor *output,
                                                  const PadStrideInfo       &conv_info,
                                                  const ActivationLayerInfo &act_info, bool enable_fast_math)
{
    configure_call<Backend>(make_convolution_call("WinogradConvolutionLayer", input, weights, biases, output,
                                                  conv_info, {}, {1, 1}, act_info, enable_fast_math, 1));
}

template <typename Backend>
Status WinogradConvolutionLayer<Backend>::validate(const ITensorInfo *input, const ITensorInfo *weights,
                                                   const ITensorInfo *biases, const ITensorInfo *output,
                                                   const PadStrideInfo       &conv_info,
                                                   const ActivationLayerInfo &act_info, bool enable_fast_math)
{
    return validate_call<Backend>(make_convolution_call("WinogradConvolutionLayer", input, weights, biases,
                                                        output, conv_info, {}, {1, 1}, act_info,
                                                        enable_fast_math, 1));
}

TIDEPOOL_INSTANTIATE_FUNCTION(WinogradConvolutionLayer);

template <typename Backend>
void GEMMConv2d<Backend>::configure(const Tensor *input, const Tensor *weights, const Tensor *biases,
                                    Tensor *output, const Conv2dInfo &info)
{
    configure_call<Backend>(make_convolution_call("GEMMConv2d", input, weights, biases, output,
                                                  info.conv_info, info.weights_info, info.dilation,
                                                  info.act_info, info.enable_fast_math, info.num_groups));
}

template <typename Backend>
Status GEMMConv2d<Backend>::validate(const ITensorInfo *input, const ITensorInfo *weights,
                                     const ITensorInfo *biases, const ITensorInfo *output,
                                     const Conv2dInfo &info)
{
    return validate_call<Backend>(
        make_convolution_call("GEMMConv2d", input, weights, biases, output, info.conv_info, info.weights_info,
                              info.dilation, info.act_info, info.enable_fast_math, info.num_groups));
}

TIDEPOOL_INSTANTIATE_FUNCTION(GEMMConv2d);
} // namespace arm_compute::functions
