#include "tests/reference/Indexing.h"

namespace arm_compute::test::reference
{
namespace
{
NdShape slice_dims(const NdShape &dims, std::size_t first, std::size_t last = SIZE_MAX)
{
    return {dims.data() + first, dims.data() + std::min(last, dims.size())};
}

NdShape operator+(NdShape first, const NdShape &second)
{
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

std::int64_t normalize_index(Scalar index, std::int64_t extent)
{
    return static_cast<std::int64_t>(index < 0 ? index + extent : index);
}

/// The position in the data of an element of the slices that the rows of the indices name.
NdShape get_data_coordinates(const NdArray &data, const NdArray &indices, int batch_axes,
                             const NdShape &coords)
{
    NdShape position = slice_dims(coords, 0, batch_axes);
    for (std::int64_t slot = 0; slot < indices.shape.back(); ++slot)
    {
        position.push_back(normalize_index(indices[slice_dims(coords, 0, indices.rank() - 1) + NdShape{slot}],
                                           data.shape[position.size()]));
    }
    return position + slice_dims(coords, indices.rank() - 1);
}

/// Maps `coordinate` into [first, last], or returns -1 for constant padding.
std::int64_t map_padded_coordinate(std::int64_t coordinate, std::int64_t first, std::int64_t last,
                                   ops::Pad::Mode mode)
{
    while (coordinate < first || coordinate > last)
    {
        const std::int64_t edge = coordinate < first ? first : last;
        if (mode == ops::Pad::Mode::Constant)
        {
            return -1;
        }
        if (mode == ops::Pad::Mode::Edge || first == last)
        {
            return edge;
        }
        coordinate = mode == ops::Pad::Mode::Symmetric ? 2 * edge - coordinate + (coordinate < first ? -1 : 1)
                     : mode == ops::Pad::Mode::Reflect
                         ? 2 * edge - coordinate
                         : coordinate + (coordinate < first ? 1 : -1) * (last - first + 1);
    }
    return coordinate;
}
} // namespace

NdArray gather(const NdArray &data, const NdArray &indices, int axis)
{
    const auto element = [&](const NdShape &coords)
    {
        const NdShape index{
            normalize_index(indices[slice_dims(coords, axis, axis + indices.rank())], data.shape[axis])};
        return data[slice_dims(coords, 0, axis) + index + slice_dims(coords, axis + indices.rank())];
    };
    return generate_nd(data.type,
                       slice_dims(data.shape, 0, axis) + indices.shape + slice_dims(data.shape, axis + 1),
                       element);
}

NdArray gather_elements(const NdArray &data, const NdArray &indices, int axis)
{
    const auto element = [&](NdShape coords)
    {
        coords[axis] = normalize_index(indices[coords], data.shape[axis]);
        return data[coords];
    };
    return generate_nd(data.type, indices.shape, element);
}

NdArray gather_nd(const NdArray &data, const NdArray &indices, int batch_axes)
{
    return generate_nd(data.type,
                       slice_dims(indices.shape, 0, indices.rank() - 1) +
                           slice_dims(data.shape, batch_axes + indices.shape.back()),
                       [&](const NdShape &coords)
                       { return data[get_data_coordinates(data, indices, batch_axes, coords)]; });
}

NdArray scatter_nd(NdArray data, const NdArray &indices, const NdArray &updates,
                   const std::function<Scalar(Scalar, Scalar)> &combine)
{
    const auto update = [&](const NdShape &coords)
    {
        Scalar &element = data.values.at(data.get_flat_index(get_data_coordinates(data, indices, 0, coords)));
        element         = combine(element, updates[coords]);
    };
    for_each_position(updates.shape, update);
    return data;
}

NdArray pad(const NdArray &input, const NdShape &pads, ops::Pad::Mode mode, Scalar value)
{
    const int rank  = input.rank();
    NdShape   shape = input.shape;
    for (int axis = 0; axis < rank; ++axis)
    {
        shape[axis] += pads[axis] + pads[rank + axis];
    }
    const auto element = [&](NdShape coords)
    {
        for (int axis = 0; axis < rank; ++axis)
        {
            coords[axis] = map_padded_coordinate(
                coords[axis] - pads[axis], std::max<std::int64_t>(-pads[axis], 0),
                input.shape[axis] - 1 + std::min<std::int64_t>(pads[rank + axis], 0), mode);
        }
        return std::ranges::contains(coords, -1) ? value : input[coords];
    };
    return generate_nd(input.type, shape, element);
}

NdArray trilu(const NdArray &input, Scalar diagonal, bool is_upper)
{
    const auto element = [&](const NdShape &coords)
    {
        const std::int64_t above = coords.back() - coords[coords.size() - 2];
        return (is_upper ? above >= diagonal : above <= diagonal) ? input[coords] : 0;
    };
    return generate_nd(input.type, input.shape, element);
}
} // namespace arm_compute::test::reference
