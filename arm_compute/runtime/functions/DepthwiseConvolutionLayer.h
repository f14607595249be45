#pragma once

#include "arm_compute/runtime/functions/Function.h"

namespace arm_compute::functions
{
/// Computes a 2-D depthwise convolution: output channel c * M + m reads only input channel c.
template <typename Backend>
class TIDEPOOL_EXPORT DepthwiseConvolutionLayer : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// @param input Source tensor with C channels: F32, F16, QASYMM8 or QASYMM8_SIGNED; NCHW or NHWC.
    /// @param weights (Kw, Kh, C * M) in NCHW or (C * M, Kw, Kh) in NHWC. Data types as for ConvolutionLayer.
    /// @param biases Shape (C * M), or null. Data types as for ConvolutionLayer.
    /// @param output Destination with C * M channels. With a 1x1 kernel, M = 1, stride 1 and no padding, null
    ///     or `input` selects in-place execution.
    /// @param conv_info Strides and zero padding, in pixels.
    /// @param depth_multiplier M, the number of output channels per input channel.
    /// @param act_info Fused activation.
    /// @param dilation Kernel dilation along x and y.
    void configure(const Tensor *input, const Tensor *weights, const Tensor *biases, Tensor *output,
                   const PadStrideInfo &conv_info, unsigned int depth_multiplier = 1,
                   const ActivationLayerInfo &act_info = {}, const Size2D &dilation = Size2D(1, 1));

    static Status validate(const ITensorInfo *input, const ITensorInfo *weights, const ITensorInfo *biases,
                           const ITensorInfo *output, const PadStrideInfo &conv_info,
                           unsigned int depth_multiplier = 1, const ActivationLayerInfo &act_info = {},
                           const Size2D &dilation = Size2D(1, 1));
};
} // namespace arm_compute::functions
