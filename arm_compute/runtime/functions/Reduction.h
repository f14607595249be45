#pragma once

#include "arm_compute/runtime/functions/Function.h"

namespace arm_compute::functions
{
/// Reduces a tensor along one axis. NaN propagates, also through MIN and MAX. Integers wrap on overflow, and
/// their mean rounds towards zero. Indices are computed as by ArgMinMaxLayer.
template <typename Backend>
class TIDEPOOL_EXPORT Reduction : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// @param input Source tensor: F32, F16, QASYMM8, QASYMM8_SIGNED or S32.
    /// @param output Destination of the reduced shape.
    /// @param axis Dimension to reduce.
    /// @param operation The reduction operator.
    /// @param keep_dims Whether the reduced dimension remains, with extent 1.
    void configure(const Tensor *input, Tensor *output, unsigned int axis, ReductionOperation operation,
                   bool keep_dims = true);

    static Status validate(const ITensorInfo *input, const ITensorInfo *output, unsigned int axis,
                           ReductionOperation operation, bool keep_dims = true);
};
} // namespace arm_compute::functions
