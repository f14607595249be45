#pragma once

#include "arm_compute/runtime/functions/Function.h"

namespace arm_compute::functions
{
/// Copies a strided slice of a tensor, with the semantics of a Python slice. It must not be empty.
template <typename Backend>
class TIDEPOOL_EXPORT StridedSlice : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// @param input Source tensor of any data type.
    /// @param output Destination with the shape of the slice.
    /// @param starts,ends First index and exclusive end along each dimension. A negative value is relative to
    ///     the extent, and an omitted one selects the widest range.
    /// @param strides Step along each dimension. It may be negative.
    /// @param begin_mask,end_mask If bit i is set, `starts[i]` or `ends[i]` is treated as omitted.
    /// @param shrink_axis_mask If bit i is set, only index `starts[i]` is selected, and dimension i is
    ///     removed.
    void configure(const Tensor *input, Tensor *output, const Coordinates &starts, const Coordinates &ends,
                   const BiStrides &strides, std::int32_t begin_mask = 0, std::int32_t end_mask = 0,
                   std::int32_t shrink_axis_mask = 0);

    static Status validate(const ITensorInfo *input, const ITensorInfo *output, const Coordinates &starts,
                           const Coordinates &ends, const BiStrides &strides, std::int32_t begin_mask = 0,
                           std::int32_t end_mask = 0, std::int32_t shrink_axis_mask = 0);
};
} // namespace arm_compute::functions
