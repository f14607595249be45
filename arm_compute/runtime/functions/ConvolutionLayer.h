#pragma once

#include "arm_compute/runtime/functions/Function.h"

namespace arm_compute::functions
{
/// Computes a 2-D convolution, with optional bias and fused activation.
template <typename Backend>
class TIDEPOOL_EXPORT ConvolutionLayer : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// @param input Source tensor: F32, F16, QASYMM8 or QASYMM8_SIGNED; NCHW or NHWC.
    /// @param weights (Kw, Kh, Cin / num_groups, Cout) in NCHW or (Cin / num_groups, Kw, Kh, Cout) in NHWC,
    ///     with the data layout of `input`. Float weights have the type of `input`; quantized ones are
    ///     QASYMM8, QASYMM8_SIGNED, QSYMM8 or QSYMM8_PER_CHANNEL.
    /// @param biases Shape (Cout), or null. The type of `input` if that is float, otherwise S32.
    /// @param output Destination with Cout channels, in the layout of `input`.
    /// @param conv_info Strides and zero padding, in pixels.
    /// @param weights_info Must not describe reshaped weights. `retain_internal_weights` marks `weights`
    ///     constant.
    /// @param dilation Kernel dilation along x and y.
    /// @param act_info Fused activation.
    /// @param enable_fast_math Allows bfloat16 multiplication on a CPU where that is faster.
    /// @param num_groups Number of channel groups. It must divide Cin and Cout.
    void configure(const Tensor *input, const Tensor *weights, const Tensor *biases, Tensor *output,
                   const PadStrideInfo &conv_info, const WeightsInfo &weights_info = {},
                   const Size2D &dilation = Size2D(1, 1), const ActivationLayerInfo &act_info = {},
                   bool enable_fast_math = false, unsigned int num_groups = 1);

    static Status validate(const ITensorInfo *input, const ITensorInfo *weights, const ITensorInfo *biases,
                           const ITensorInfo *output, const PadStrideInfo &conv_info,
                           const WeightsInfo &weights_info = {}, const Size2D &dilation = Size2D(1, 1),
                           const ActivationLayerInfo &act_info = {}, bool enable_fast_math = false,
                           unsigned int num_groups = 1);
};
} // namespace arm_compute::functions
