#pragma once

#include "arm_compute/runtime/functions/Function.h"

namespace arm_compute::functions
{
/// Requantizes S32 accumulators.
template <typename Backend>
class TIDEPOOL_EXPORT GEMMLowpOutputStage : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// @param input S32 accumulators.
    /// @param bias S32 with one value per index of dimension 0, or null.
    /// @param output Destination with the shape of `input`: QASYMM8, QASYMM8_SIGNED or QSYMM16.
    /// @param info Requantization formula, multipliers, shifts, offset and clamp bounds.
    void configure(const Tensor *input, const Tensor *bias, Tensor *output,
                   const GEMMLowpOutputStageInfo &info);

    static Status validate(const ITensorInfo *input, const ITensorInfo *bias, const ITensorInfo *output,
                           const GEMMLowpOutputStageInfo &info);
};
} // namespace arm_compute::functions
