#pragma once

#include "arm_compute/runtime/functions/Function.h"

namespace arm_compute::functions
{
/// Stacks tensors along a new axis.
template <typename Backend>
class TIDEPOOL_EXPORT StackLayer : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// @param inputs Source tensors of one shape and any one data type. QASYMM8 and QASYMM8_SIGNED inputs are
    ///     requantized to the quantization of `output`.
    /// @param axis Index of the new dimension. A negative value is relative to the rank of `output`.
    /// @param output Destination with one more dimension than the inputs.
    void configure(const std::vector<Tensor *> &inputs, int axis, Tensor *output);

    static Status validate(const std::vector<ITensorInfo *> &inputs, int axis, const ITensorInfo *output);
};
} // namespace arm_compute::functions
