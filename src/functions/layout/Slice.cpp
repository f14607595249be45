#include "arm_compute/runtime/functions/Slice.h"
#include "arm_compute/runtime/functions/StridedSlice.h"
#include "src/functions/layout/ViewOp.h"

namespace arm_compute::functions
{
namespace
{
Call<ViewOp> make_slice_call(Argument input, Argument output, const Coordinates &starts,
                             const Coordinates &ends)
{
    SliceBounds bounds;
    for (std::size_t dimension = 0; dimension < MAX_DIMS; ++dimension)
    {
        const bool has_end                 = dimension < ends.num_dimensions() && ends[dimension] >= 0;
        bounds.starts[get_axis(dimension)] = starts[dimension];
        bounds.ends[get_axis(dimension)]   = has_end ? ends[dimension] : SliceBounds::past_end;
    }
    const int min_start = std::ranges::min(starts);
    return make_view_call("Slice", input, output, {bounds},
                          min_start >= 0 ? Status()
                                         : make_error("a start is {} but must not be negative", min_start));
}

Call<ViewOp> make_strided_slice_call(Argument input, Argument output, const Coordinates &starts,
                                     const Coordinates &ends, const BiStrides &strides,
                                     std::int32_t begin_mask, std::int32_t end_mask,
                                     std::int32_t shrink_axis_mask)
{
    SliceBounds bounds;
    for (std::size_t dimension = 0; dimension < MAX_DIMS; ++dimension)
    {
        const auto is_masked = [&](std::int32_t mask) { return (mask >> dimension & 1) != 0; };
        const auto get_bound = [&](const Coordinates &coordinates, std::int32_t mask,
                                   Index default_value) -> Index
        {
            return dimension < coordinates.num_dimensions() && !is_masked(mask) ? coordinates[dimension]
                                                                                : default_value;
        };

        const int   axis    = get_axis(dimension);
        const Index step    = get_bound(strides, 0, 1);
        const Index start   = get_bound(starts, begin_mask, step < 0 ? -1 : 0);
        bounds.starts[axis] = start;
        if (is_masked(shrink_axis_mask))
        {
            bounds.ends[axis] = start == -1 ? SliceBounds::past_end : start + 1;
        }
        else
        {
            bounds.ends[axis] =
                get_bound(ends, end_mask, step < 0 ? SliceBounds::before_begin : SliceBounds::past_end);
            bounds.steps[axis] = step;
        }
    }
    return {"StridedSlice",
            {bounds},
            {make_input("input", input), make_output("output", output, omit_dimensions(shrink_axis_mask))}};
}
} // namespace

template <typename Backend>
void Slice<Backend>::configure(const Tensor *input, Tensor *output, const Coordinates &starts,
                               const Coordinates &ends)
{
    configure_call<Backend>(make_slice_call(input, output, starts, ends));
}

template <typename Backend>
Status Slice<Backend>::validate(const ITensorInfo *input, const ITensorInfo *output,
                                const Coordinates &starts, const Coordinates &ends)
{
    return validate_call<Backend>(make_slice_call(input, output, starts, ends));
}

TIDEPOOL_INSTANTIATE_FUNCTION(Slice);

template <typename Backend>
void StridedSlice<Backend>::configure(const Tensor *input, Tensor *output, const Coordinates &starts,
                                      const Coordinates &ends, const BiStrides &strides,
                                      std::int32_t begin_mask, std::int32_t end_mask,
                                      std::int32_t shrink_axis_mask)
{
    configure_call<Backend>(make_strided_slice_call(input, output, starts, ends, strides, begin_mask,
                                                    end_mask, shrink_axis_mask));
}

template <typename Backend>
Status StridedSlice<Backend>::validate(const ITensorInfo *input, const ITensorInfo *output,
                                       const Coordinates &starts, const Coordinates &ends,
                                       const BiStrides &strides, std::int32_t begin_mask,
                                       std::int32_t end_mask, std::int32_t shrink_axis_mask)
{
    return validate_call<Backend>(make_strided_slice_call(input, output, starts, ends, strides, begin_mask,
                                                          end_mask, shrink_axis_mask));
}

TIDEPOOL_INSTANTIATE_FUNCTION(StridedSlice);
} // namespace arm_compute::functions
