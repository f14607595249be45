#pragma once

#include "src/core/operators/Indexing.h"
#include "src/cpu/BlockGrid.h"

namespace arm_compute::cpu
{
/// Pairs each element of a `slices` tensor, such as a gather's output, with the table element that its
/// indices select.
class IndexedLoop
{
public:
    /// `count` element pairs, given by an offset and a stride on each side. No element occurs twice.
    struct Pairs
    {
        Index count;
        Index slices;
        Index slices_stride;
        Index table;
        Index table_stride;
    };

    IndexedLoop() = default;
    IndexedLoop(const ops::IndexGeometry &geometry, int thread_count);

    /// Throws if an index is out of range.
    void check(View indices) const;

    /// Calls `callback(pairs)` for all elements. A single thread visits them in the `slices` tensor's memory
    /// order. check() must have accepted `indices`.
    template <typename Callback>
    void run(const RunContext &context, View indices, const Callback &callback) const
    {
        const auto run_row = [&](const BlockGrid::Block &row)
        {
            const Index slices_stride = _grid.get_strides(0).column;
            const Index table_stride  = _grid.get_strides(1).column;
            const Index index_stride  = _grid.get_strides(2).column;
            const Index merged_count  = index_stride == 0 && table_stride != 0 ? row.columns : 1;
            for (Index column = 0; column < row.columns; column += merged_count)
            {
                const Index indexed_offset =
                    get_indexed_offset(indices, row.offsets[2] + column * index_stride);
                callback(Pairs{merged_count, row.offsets[0] + column * slices_stride, slices_stride,
                               row.offsets[1] + column * table_stride + indexed_offset, table_stride});
            }
        };
        _grid.run_by_rows(context, run_row);
    }

private:
    Index read_index(View indices, Index position) const
    {
        return _index_type == DataType::S64 ? indices.as<std::int64_t>()[position]
                                            : indices.as<std::int32_t>()[position];
    }

    Index get_indexed_offset(View indices, Index position) const
    {
        Index offset = 0;
        for (int axis = 0; axis < _indexed_axes.rank(); ++axis)
        {
            const Index index = read_index(indices, position + axis * _index_stride);
            offset += (index < 0 ? index + _indexed_axes.shape[axis] : index) * _indexed_axes.strides[axis];
        }
        return offset;
    }

    DataType   _index_type   = DataType::UNKNOWN;
    Index      _index_stride = 0;
    TensorDesc _indexed_axes;
    bool       _allows_negative_indices = true;
    FlatAxes   _distinct_indices;
    BlockGrid  _grid;
};
} // namespace arm_compute::cpu
