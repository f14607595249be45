#include "src/core/operators/Indexing.h"

#include "src/core/operators/Parameters.h"

namespace arm_compute::ops
{
namespace
{
/// The data's axes before `first`, then `middle`, and then the data's axes from `last` on.
Result<Dims> replace_axes(const TensorDesc &data, int first, int last, const Dims &middle)
{
    const int rank = data.rank() - (last - first) + middle.size();
    TIDEPOOL_RETURN_ERROR_IF(rank > max_rank, "the indices select a tensor of {} axes, but the limit is {}",
                             rank, max_rank);
    return data.shape.slice(0, first).append(middle).append(data.shape.slice(last, data.rank()));
}

TensorDesc slice_axes(const TensorDesc &operand, int first, int last)
{
    return {operand.type, operand.shape.slice(first, last), operand.strides.slice(first, last)};
}

/// For a slices tensor that has axes of the indices in place of the table's axes [first, last). The first
/// `batch` axes of the indices are shared with the table.
IndexGeometry make_slice_geometry(const TensorDesc &slices, const TensorDesc &table, int first, int last,
                                  const TensorDesc &indices, int batch)
{
    const int     middle = slices.rank() - table.rank() + last - first;
    IndexGeometry result{
        slices, {table.type, slices.shape}, {indices.type, slices.shape}, 0, slice_axes(table, first, last)};
    for (int axis = 0; axis < slices.rank(); ++axis)
    {
        const bool is_middle = axis >= first && axis < first + middle;
        result.table.strides.push_back(is_middle ? 0
                                                 : table.strides[axis < first ? axis : axis - slices.rank()]);
        result.indices.strides.push_back(is_middle      ? indices.strides[axis - first + batch]
                                         : axis < batch ? indices.strides[axis]
                                                        : 0);
    }
    return result;
}
} // namespace

TensorDesc IndexGeometry::get_distinct_indices() const
{
    TensorDesc distinct = indices;
    for (int axis = 0; axis < distinct.rank(); ++axis)
    {
        distinct.shape[axis] = distinct.strides[axis] == 0 ? 1 : distinct.shape[axis];
    }
    return distinct;
}

void throw_index_error(Index index, Index extent)
{
    throw_error("index {} is out of range for an axis of {} elements", index, extent);
}

IndexGeometry Gather::get_geometry(const TensorDesc &slices, const TensorDesc &table,
                                   const TensorDesc &indices) const
{
    const int     resolved_axis = *resolve_axis(axis, table.rank());
    IndexGeometry result = make_slice_geometry(slices, table, resolved_axis, resolved_axis + 1, indices, 0);
    result.allows_negative_indices = allows_negative_indices;
    return result;
}

IndexGeometry GatherElements::get_geometry(const TensorDesc &slices, const TensorDesc &table,
                                           const TensorDesc &indices) const
{
    const int     resolved_axis = *resolve_axis(axis, table.rank());
    IndexGeometry result{slices,
                         {table.type, slices.shape, table.strides},
                         indices,
                         0,
                         slice_axes(table, resolved_axis, resolved_axis + 1)};
    result.table.strides[resolved_axis] = 0;
    return result;
}

IndexGeometry GatherND::get_geometry(const TensorDesc &slices, const TensorDesc &table,
                                     const TensorDesc &indices) const
{
    const int     end_axis = batch_axes + static_cast<int>(indices.shape[-1]);
    IndexGeometry result   = make_slice_geometry(slices, table, batch_axes, end_axis, indices, batch_axes);
    result.index_stride    = indices.strides[-1];
    return result;
}

Result<DataType> Gather::infer_types(const TensorDesc &data, const TensorDesc &indices) const
{
    TIDEPOOL_TRY(check_elements({{"data", &data}}));
    TIDEPOOL_TRY(check_indices({{"indices", &indices}}));
    return data.type;
}

Result<Dims> Gather::infer_shapes(const TensorDesc &data, const TensorDesc &indices) const
{
    TIDEPOOL_ASSIGN_OR_RETURN(const int resolved, resolve_axis(axis, data.rank()));
    TIDEPOOL_RETURN_ERROR_IF(data.shape[axis] == 0 && indices.element_count() > 0,
                             "axis {} of the data has no elements to gather", axis);
    return replace_axes(data, resolved, resolved + 1, indices.shape);
}

Result<Dims> GatherElements::infer_shapes(const TensorDesc &data, const TensorDesc &indices) const
{
    TIDEPOOL_TRY(check_rank({"indices", &indices}, data.rank(), data.rank()));
    TIDEPOOL_ASSIGN_OR_RETURN(const int resolved, resolve_axis(axis, data.rank()));
    for (int other = 0; other < data.rank(); ++other)
    {
        TIDEPOOL_RETURN_ERROR_IF(other != resolved && indices.shape[other] > data.shape[other],
                                 "the indices, {}, are longer than the data, {}, along axis {}",
                                 indices.shape, data.shape, other);
    }
    return indices.shape;
}

Result<Dims> GatherND::infer_shapes(const TensorDesc &data, const TensorDesc &indices) const
{
    TIDEPOOL_TRY(check_rank({"data", &data}, 1));
    TIDEPOOL_TRY(check_rank({"indices", &indices}, 1));
    TIDEPOOL_RETURN_ERROR_IF(
        batch_axes < 0 || batch_axes >= std::min(data.rank(), indices.rank()) ||
            data.shape.slice(0, batch_axes) != indices.shape.slice(0, batch_axes),
        "the data, {}, and the indices, {}, must share {} batch axes and each have another", data.shape,
        indices.shape, batch_axes);
    const Index coordinates = indices.shape[-1];
    TIDEPOOL_RETURN_ERROR_IF(coordinates > data.rank() - batch_axes,
                             "a row of the indices has {} coordinates, but the data has {} axes to index",
                             coordinates, data.rank() - batch_axes);
    return replace_axes(data, batch_axes, batch_axes + static_cast<int>(coordinates),
                        indices.shape.slice(batch_axes, indices.rank() - 1));
}

Result<DataType> ScatterND::infer_types(const TensorDesc &data, const TensorDesc &indices,
                                        const TensorDesc &updates) const
{
    TIDEPOOL_TRY(check_numbers_or_bool({{"data", &data}}));
    TIDEPOOL_TRY(check_same_type({"data", &data}, {"updates", &updates}));
    return Gather().infer_types(data, indices);
}

Result<Dims> ScatterND::infer_shapes(const TensorDesc &data, const TensorDesc &indices,
                                     const TensorDesc &updates) const
{
    TIDEPOOL_ASSIGN_OR_RETURN(const Dims expected_shape, GatherND().infer_shapes(data, indices));
    TIDEPOOL_RETURN_ERROR_IF(updates.shape != expected_shape, "the shape of updates is {} but must be {}",
                             updates.shape, expected_shape);
    return data.shape;
}
} // namespace arm_compute::ops
