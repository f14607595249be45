#pragma once

#include "arm_compute/runtime/functions/Function.h"

namespace arm_compute::functions
{
/// Computes condition != 0 ? x : y elementwise. The three inputs broadcast.
template <typename Backend>
class TIDEPOOL_EXPORT Select : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// @param condition U8 mask. A 1-D mask is aligned with the last dimension of `x`.
    /// @param x,y Source tensors of any one data type.
    /// @param output Destination of the broadcast shape. `x`, `y` and `output` must have the same
    ///     quantization.
    void configure(const Tensor *condition, const Tensor *x, const Tensor *y, Tensor *output);

    static Status validate(const ITensorInfo *condition, const ITensorInfo *x, const ITensorInfo *y,
                           const ITensorInfo *output);
};
} // namespace arm_compute::functions
