#include "src/cpu/operators/reduction/ReductionLayout.h"

#include <utility>

namespace arm_compute::cpu
{
namespace
{
/// Up to this slice length, a full block row is small enough for one task.
constexpr Index max_short_slice_length = 128;
} // namespace

BlockGrid make_slice_grid(std::initializer_list<TensorDesc> operands, const Dims &axes, int thread_count,
                          double cycles_per_element, std::size_t scratch_bytes)
{
    const TensorDesc &first = *operands.begin();
    Dims              other_axes;
    for (int axis = 0; axis < first.rank(); ++axis)
    {
        if (!axes.contains(axis))
        {
            other_axes.push_back(axis);
        }
    }
    const Dims                                      shape = permuted(first, other_axes).shape;
    std::array<TensorDesc, BlockGrid::max_operands> storage;
    std::ranges::transform(operands, storage.begin(),
                           [&](const TensorDesc &operand)
                           {
                               return operand.rank() == first.rank() ? permuted(operand, other_axes)
                                                                     : broadcast(operand, shape);
                           });
    const std::span starts(storage.data(), operands.size());
    arrange_as_matrices(starts);

    // Adjacent or short slices are processed together. Others are distributed individually.
    const Index length      = permuted(first, axes).element_count();
    const bool  are_grouped = starts[0].strides[-1] == 1 || length <= max_short_slice_length;
    return BlockGrid(starts, max_reduced_columns, thread_count,
                     {length, cycles_per_element, are_grouped ? max_reduced_columns : 1, scratch_bytes});
}

ReductionLayout::ReductionLayout(const TensorDesc &operand, const Dims &axes)
{
    std::array slice{permuted(operand, axes)};
    arrange_as_matrices(slice);
    planes = FlatAxes(slice[0], 0, slice[0].rank() - 2);
    rows   = {slice[0].shape[-2], slice[0].strides[-2]};
    row    = {slice[0].shape[-1], slice[0].strides[-1]};
}

void reduce_box(Reduction reduction, const TensorDesc &operand, DataLayout layout, const float *data,
                const ImageBox &box, double *results)
{
    const Dims  &strides = operand.strides;
    StridedCount rows{box.rows.size(), strides[height_axis]};
    StridedCount pixels{box.columns.size(), strides[width_axis]};
    if (rows.count * pixels.count > 0)
    {
        data += box.image * strides[batch_axis] + box.channels.first * strides[channel_axis] +
                box.rows.first * rows.stride + box.columns.first * pixels.stride;
    }
    if (rows.stride == pixels.count * pixels.stride)
    {
        pixels.count *= std::exchange(rows.count, 1);
    }

    if (layout == DataLayout::NHWC)
    {
        return reduce_columns(reduction, data, rows, pixels, box.channels.size(), results);
    }
    for (Index channel = 0; channel < box.channels.size(); ++channel)
    {
        results[channel] = reduce_rows(reduction, data + channel * strides[channel_axis], rows, pixels.count);
    }
}
} // namespace arm_compute::cpu
