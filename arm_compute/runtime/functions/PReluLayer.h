#pragma once

#include "arm_compute/runtime/functions/Function.h"

namespace arm_compute::functions
{
/// Computes x < 0 ? alpha * x : x elementwise.
template <typename Backend>
class TIDEPOOL_EXPORT PReluLayer : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// @param input Source tensor: F32, F16, QASYMM8 or QASYMM8_SIGNED.
    /// @param alpha Slopes of the same type, broadcast against `input`.
    /// @param output Destination of the broadcast shape. It may be an input that has that shape.
    void configure(const Tensor *input, const Tensor *alpha, Tensor *output);

    static Status validate(const ITensorInfo *input, const ITensorInfo *alpha, const ITensorInfo *output);
};
} // namespace arm_compute::functions
