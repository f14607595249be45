#pragma once

#include "arm_compute/runtime/functions/Function.h"

namespace arm_compute::functions
{
/// Computes input1 + input2 elementwise.
template <typename Backend>
class TIDEPOOL_EXPORT ArithmeticAddition : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// @param input1 First operand: F32, F16, QASYMM8, QASYMM8_SIGNED, QSYMM16, U8, S16 or S32. U8 may be
    ///     mixed with S16, and two U8 operands give S16 if `output` has that type.
    /// @param input2 Second operand, broadcast against `input1`.
    /// @param output Destination of the broadcast shape. It may be an input that has that shape.
    /// @param policy Overflow behaviour for U8, S16 and S32. Other types ignore it.
    /// @param act_info Fused activation. Not supported for U8, S16 and S32.
    void configure(const Tensor *input1, const Tensor *input2, Tensor *output, ConvertPolicy policy,
                   const ActivationLayerInfo &act_info = {});

    static Status validate(const ITensorInfo *input1, const ITensorInfo *input2, const ITensorInfo *output,
                           ConvertPolicy policy, const ActivationLayerInfo &act_info = {});
};
} // namespace arm_compute::functions
