#include "src/cpu/operators/indexing/IndexedLoop.h"

namespace arm_compute::cpu
{
IndexedLoop::IndexedLoop(const ops::IndexGeometry &geometry, int thread_count)
    : _index_type(geometry.indices.type), _index_stride(geometry.index_stride),
      _indexed_axes(geometry.indexed_axes), _allows_negative_indices(geometry.allows_negative_indices)
{
    std::array operands{geometry.slices, geometry.table, geometry.indices};
    arrange_as_matrices(operands);
    _grid = BlockGrid(operands, max_extent, thread_count);

    const TensorDesc distinct = geometry.get_distinct_indices();
    _distinct_indices         = FlatAxes(distinct, 0, distinct.rank());
}

void IndexedLoop::check(View indices) const
{
    for (int axis = 0; axis < _indexed_axes.rank(); ++axis)
    {
        const Index extent    = _indexed_axes.shape[axis];
        const Index min_index = _allows_negative_indices ? -extent : 0;
        const auto  check_run = [&](Index /*position*/, Index start, Index length)
        {
            for (Index position = 0; position < length; ++position)
            {
                const Index index =
                    read_index(indices, start + position * _distinct_indices.stride() + axis * _index_stride);
                if (index < min_index || index >= extent)
                {
                    ops::throw_index_error(index, extent);
                }
            }
        };
        _distinct_indices.for_each_run(0, _distinct_indices.count(), check_run);
    }
}
} // namespace arm_compute::cpu
