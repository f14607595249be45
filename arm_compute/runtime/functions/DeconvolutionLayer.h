#pragma once

#include "arm_compute/runtime/functions/Function.h"

namespace arm_compute::functions
{
/// Computes a transposed 2-D convolution. Input pixel i contributes weight k to output pixel i * stride + k -
/// padding, so the output extent is (input - 1) * stride + kernel - both paddings.
template <typename Backend>
class TIDEPOOL_EXPORT DeconvolutionLayer : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// @param input Source tensor, with the data types and layouts of ConvolutionLayer.
    /// @param weights (Kw, Kh, Cin, Cout) in NCHW or (Cin, Kw, Kh, Cout) in NHWC, with the data layout of
    ///     `input`.
    /// @param biases Shape (Cout), or null.
    /// @param output Destination with Cout channels, in the layout of `input`.
    /// @param info Strides and padding, in output pixels.
    /// @param enable_fast_math Has no effect.
    /// @param weights_info As for ConvolutionLayer.
    void configure(const Tensor *input, const Tensor *weights, const Tensor *biases, Tensor *output,
                   const PadStrideInfo &info, bool enable_fast_math = false,
                   const WeightsInfo &weights_info = {});

    static Status validate(const ITensorInfo *input, const ITensorInfo *weights, const ITensorInfo *biases,
                           const ITensorInfo *output, const PadStrideInfo &info,
                           bool enable_fast_math = false, const WeightsInfo &weights_info = {});

    /// Overload without `enable_fast_math`.
    void configure(const Tensor *input, const Tensor *weights, const Tensor *biases, Tensor *output,
                   const PadStrideInfo &info, const WeightsInfo &weights_info)
    {
        configure(input, weights, biases, output, info, false, weights_info);
    }

    static Status validate(const ITensorInfo *input, const ITensorInfo *weights, const ITensorInfo *biases,
                           const ITensorInfo *output, const PadStrideInfo &info,
                           const WeightsInfo &weights_info)
    {
        return validate(input, weights, biases, output, info, false, weights_info);
    }
};
} // namespace arm_compute::functions
