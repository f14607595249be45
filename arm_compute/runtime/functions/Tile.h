#pragma once

#include "arm_compute/runtime/functions/Function.h"

namespace arm_compute::functions
{
/// Repeats a tensor along its dimensions.
template <typename Backend>
class TIDEPOOL_EXPORT Tile : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// @param input Source tensor of any data type.
    /// @param output Destination with the type of `input`.
    /// @param multiples Repeat count per dimension; an omitted one is 1. At most eight of the input extents
    ///     and repeat counts together may exceed 1.
    void configure(const Tensor *input, Tensor *output, const Multiples &multiples);

    static Status validate(const ITensorInfo *input, const ITensorInfo *output, const Multiples &multiples);
};
} // namespace arm_compute::functions
