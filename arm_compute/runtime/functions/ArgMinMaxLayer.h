#pragma once

#include "arm_compute/runtime/functions/Function.h"

namespace arm_compute::functions
{
/// Computes the index of the first maximum or minimum along one axis. Both operations select the first NaN,
/// if there is one.
template <typename Backend>
class TIDEPOOL_EXPORT ArgMinMaxLayer : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// @param input Source tensor: F32, F16, QASYMM8, QASYMM8_SIGNED or S32.
    /// @param axis Dimension to reduce. A negative value is relative to the rank of `input`.
    /// @param output Indices, without dimension `axis`: U32, S64 or, by default, S32.
    /// @param operation ARG_IDX_MAX or ARG_IDX_MIN.
    void configure(const Tensor *input, int axis, Tensor *output, ReductionOperation operation);

    static Status validate(const ITensorInfo *input, int axis, const ITensorInfo *output,
                           ReductionOperation operation);
};
} // namespace arm_compute::functions
