#pragma once

#include "arm_compute/runtime/functions/Function.h"

namespace arm_compute::functions
{
/// Computes input1 * input2 * scale elementwise.
template <typename Backend>
class TIDEPOOL_EXPORT PixelWiseMultiplication : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// @param input1 First operand, with the data types of ArithmeticAddition.
    /// @param input2 Second operand, broadcast against `input1`.
    /// @param output Destination of the broadcast shape. It may be an input that has that shape.
    /// @param scale A finite factor. For U8, S16 and S32 it must be 1/255, or 1/2^n with n from 0 to 15.
    /// @param overflow_policy Overflow behaviour for U8, S16 and S32.
    /// @param rounding_policy Rounding of the exact scaled product for U8, S16 and S32.
    /// @param act_info Fused activation. Not supported for U8, S16 and S32.
    void configure(const Tensor *input1, const Tensor *input2, Tensor *output, float scale,
                   ConvertPolicy overflow_policy, RoundingPolicy rounding_policy,
                   const ActivationLayerInfo &act_info = {});

    static Status validate(const ITensorInfo *input1, const ITensorInfo *input2, const ITensorInfo *output,
                           float scale, ConvertPolicy overflow_policy, RoundingPolicy rounding_policy,
                           const ActivationLayerInfo &act_info = {});
};
} // namespace arm_compute::functions
