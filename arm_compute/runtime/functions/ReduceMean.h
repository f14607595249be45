#pragma once

#include "arm_compute/runtime/functions/Function.h"

namespace arm_compute::functions
{
/// Computes the mean over one or more axes.
template <typename Backend>
class TIDEPOOL_EXPORT ReduceMean : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// @param input Source tensor: F32, F16, QASYMM8, QASYMM8_SIGNED or S32.
    /// @param reduction_axis At least one dimension to reduce. A negative value is relative to the rank of
    ///     `input`.
    /// @param keep_dims Whether the reduced dimensions remain, with extent 1.
    /// @param output Destination of the reduced shape.
    void configure(const Tensor *input, const Coordinates &reduction_axis, bool keep_dims, Tensor *output);

    static Status validate(const ITensorInfo *input, const Coordinates &reduction_axis, bool keep_dims,
                           const ITensorInfo *output);
};
} // namespace arm_compute::functions
