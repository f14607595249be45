#pragma once

#include "arm_compute/runtime/functions/Function.h"

namespace arm_compute::functions
{
/// Concatenates tensors along an existing axis.
template <typename Backend>
class TIDEPOOL_EXPORT ConcatenateLayer : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// @param inputs Source tensors of any one data type, with equal extents except along `axis`. QASYMM8 and
    ///     QASYMM8_SIGNED inputs are requantized to the quantization of `output`.
    /// @param output Destination, whose extent along `axis` is the sum of the input extents.
    /// @param axis Dimension to concatenate along.
    void configure(const std::vector<const Tensor *> &inputs, Tensor *output, std::size_t axis);

    static Status validate(const std::vector<const ITensorInfo *> &inputs, const ITensorInfo *output,
                           std::size_t axis);
};
} // namespace arm_compute::functions
