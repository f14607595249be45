// The geometry of operators that work along some axes. Elements that differ only in those axes form a
// reduction row, here called a slice.
#pragma once

#include "arm_compute/core/CoreTypes.h"
#include "src/cpu/BlockGrid.h"
#include "src/cpu/kernels/reduction/Reduce.h"

#include <initializer_list>

namespace arm_compute::cpu
{

/// A grid with one position per slice of the first operand, and at most `max_reduced_columns` slices per
/// block row. Each other operand has the same rank, or lacks exactly `axes`, or is absent.
BlockGrid make_slice_grid(std::initializer_list<TensorDesc> operands, const Dims &axes, int thread_count,
                          double cycles_per_element, std::size_t scratch_bytes = 0);

/// The elements of a slice in memory order: planes of rows of evenly strided elements.
struct ReductionLayout
{
    ReductionLayout() = default;
    ReductionLayout(const TensorDesc &operand, const Dims &axes);

    Index count() const { return planes.count() * rows.count * row.count; }

    /// Calls `callback(offset)` for each plane that has elements.
    template <typename Callback>
    void for_each_plane(const Callback &callback) const
    {
        for (Index plane = 0, plane_count = count() > 0 ? planes.count() : 0; plane < plane_count; ++plane)
        {
            callback(planes.get_offset(plane));
        }
    }

    template <typename Callback>
    void for_each_row(const Callback &callback) const
    {
        for_each_plane(
            [&](Index plane)
            {
                for (Index index = 0; index < rows.count; ++index)
                {
                    callback(plane + index * rows.stride);
                }
            });
    }

    /// Whether to vectorize along each slice's rows, rather than across slices.
    bool has_long_rows() const { return row.stride == 1 && row.count > max_short_row_length; }

    /// Presents `columns` slices that start `stride` apart as a matrix with one column per slice, and calls
    /// `callback(data, outer, inner)` for each chunk of it. Slices that are not adjacent are transposed
    /// through a tile.
    template <typename T, typename Callback>
    void for_each_grid(const T *src, Index columns, Index stride, const Callback &callback) const
    {
        if (stride == 1 && columns > 1)
        {
            return for_each_plane([&](Index plane) { callback(src + plane, rows, row); });
        }
        alignas(64) T tile[tile_bytes / sizeof(T)];
        const Index   capacity = std::ssize(tile) / columns;
        Index         filled   = 0;
        const auto    flush    = [&]
        { callback(tile, StridedCount{1, 0}, StridedCount{std::exchange(filled, 0), columns}); };
        const auto append_row = [&](Index offset)
        {
            for (Index position = 0; position < row.count;)
            {
                if (filled == capacity)
                {
                    flush();
                }
                const Index copied = std::min(capacity - filled, row.count - position);
                copy_block(sizeof(T), copied, columns, src + offset + position * row.stride,
                           {row.stride, stride}, tile + filled * columns, {columns, 1});
                filled += copied;
                position += copied;
            }
        };
        for_each_row(append_row);
        flush();
    }

    /// For shorter rows, a horizontal reduction costs more than a transposition.
    static constexpr Index max_short_row_length = 32;
    static constexpr Index tile_bytes           = 8192;

    FlatAxes     planes;
    StridedCount rows{1, 0};
    StridedCount row{1, 0};
};

/// A box of one image's elements, with at most `max_reduced_columns` channels.
struct ImageBox
{
    Index image;
    Range channels;
    Range rows;
    Range columns;
};

/// Reduces the pixels of `box` to one result per channel.
void reduce_box(Reduction reduction, const TensorDesc &operand, DataLayout layout, const float *data,
                const ImageBox &box, double *results);
} // namespace arm_compute::cpu
