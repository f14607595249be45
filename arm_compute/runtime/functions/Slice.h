#pragma once

#include "arm_compute/runtime/functions/Function.h"

namespace arm_compute::functions
{
/// Copies a rectangular region of a tensor. The region must not be empty.
template <typename Backend>
class TIDEPOOL_EXPORT Slice : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// @param input Source tensor of any data type.
    /// @param output Destination with the shape of the region.
    /// @param starts First index along each dimension. It must not be negative.
    /// @param ends Exclusive end along each dimension. A negative, omitted or too large value selects the
    ///     extent.
    void configure(const Tensor *input, Tensor *output, const Coordinates &starts, const Coordinates &ends);

    static Status validate(const ITensorInfo *input, const ITensorInfo *output, const Coordinates &starts,
                           const Coordinates &ends);
};
} // namespace arm_compute::functions
