#include "src/gpu/cl/kernels/reduction/pool_window.cl"

INLINE float4 combine_values(int type, float4 a, float4 b)
{
    return type == pooling_maximum ? compute_maximum(a, b) : a + b;
}

/// Stores a window's output. `result` is what pool_partition() returns for the whole window.
INLINE void store_window(float4 result, const Stencil *stencil, const PoolingArguments *p, Vec4Coord coord,
                         TENSOR(output) FUSION_PARAMETERS)
{
    if (p->type != pooling_maximum)
    {
        result /= get_mean_divisor(stencil, p, coord);
    }
    STORE_OUTPUT_VEC4(p->type == pooling_root_mean_square ? sqrt(result) : result, *stencil, coord, output);
}

/// If `partials` is present, writes a float4 per reduction row there, and pool_split_reduce() writes the
/// output.
kernel void pool(const Stencil stencil, const ReductionRows reduction, const PoolingArguments p,
                 TENSOR(input), TENSOR(output), TENSOR(partials) FUSION_PARAMETERS)
{
    local float4         local_values[max_reduction_group_size];
    const ReductionGroup group       = get_reduction_group(&reduction);
    int                  split_index = group.row;
    const Vec4Coord      coord =
        get_vec4_coord(&stencil, IS_PRESENT(partials) ? fast_divmod(&split_index, p.vec4_count) : group.row);
    WindowPartition partition = get_window_partition(&stencil, &p, coord, group);
    if (IS_PRESENT(partials))
    {
        const int first_row = get_valid_taps(stencil.y, coord.y).begin + split_index * p.split_height;
        partition.rows.begin += split_index * p.split_height;
        partition.rows.end = min(partition.rows.end, first_row + p.split_height);
    }

    float4 result = group.length > 0 ? pool_partition(&stencil, p.type, p.min_value, ELEMENTS(Element, input),
                                                      coord, partition)
                                     : 0.0f;
    if (group.size > 1)
    {
        GROUP_REDUCE(float4, local_values, group, result, combine_values(p.type, a, b));
    }
    if (group.is_leader && IS_PRESENT(partials))
    {
        ELEMENTS(float4, partials)[group.row] = result;
    }
    else if (group.is_leader)
    {
        store_window(result, &stencil, &p, coord, PASS(output) FUSION_ARGUMENTS);
    }
}

/// A reduction row is the partial results of one window.
kernel void pool_split_reduce(const Stencil stencil, const ReductionRows reduction, const PoolingArguments p,
                              TENSOR(partials), TENSOR(output) FUSION_PARAMETERS)
{
    local float4         local_values[max_reduction_group_size];
    const ReductionGroup group = get_reduction_group(&reduction);

    float4 result = p.type == pooling_maximum ? p.min_value : 0.0f;
    FOR_EACH_INDEX(group, split_index)
    {
        result = combine_values(p.type, result,
                                ELEMENTS(float4, partials)[split_index * stencil.vec4_count + group.row]);
    }
    GROUP_REDUCE(float4, local_values, group, result, combine_values(p.type, a, b));
    if (group.is_leader)
    {
        store_window(result, &stencil, &p, get_vec4_coord(&stencil, group.row),
                     PASS(output) FUSION_ARGUMENTS);
    }
}

/// Writes the index of each window's first maximum, or 0 if there is none: the tap index if `uses_tap_index`,
/// and otherwise the offset under `index_layout`.
kernel void find_max_indices(const Stencil stencil, const int uses_tap_index, const ImageStrides index_layout,
                             const ImageStrides strides, TENSOR(input), TENSOR(maxima), TENSOR(indices))
{
    if (get_global_id(0) >= stencil.vec4_count)
    {
        return;
    }
    const Vec4Coord       coord   = get_vec4_coord(&stencil, get_global_id(0));
    const TapRange        rows    = get_valid_taps(stencil.y, coord.y);
    const TapRange        columns = get_valid_taps(stencil.x, coord.x);
    const global Element *plane   = ELEMENTS(Element, input) + get_plane_offset(stencil.input, coord);
    const float4 window_maxima    = load4(ELEMENTS(Element, maxima) + get_vec4_offset(stencil.output, coord),
                                          stencil.output.channel, coord.length);
    const uint4  planes =
        get_plane_offset(index_layout, coord) + (uint4)(0, 1, 2, 3) * (uint)index_layout.channel;

    uint4 found = 0;
    for (int row = rows.end - 1; row >= rows.begin; --row)
    {
        for (int column = columns.end - 1; column >= columns.begin; --column)
        {
            const int   pixel = get_pixel_offset(index_layout, get_input_position(stencil.y, coord.y, row),
                                                 get_input_position(stencil.x, coord.x, column));
            const uint4 index =
                uses_tap_index ? (uint4)((uint)row * stencil.x.taps + column) : planes + (uint)pixel;
            const float4 values = load4(plane + get_tap_offset(&stencil, coord, row, column),
                                        stencil.input.channel, coord.length);
            found               = select(found, index, (values == window_maxima) | isnan(values));
        }
    }
    store4_as(type_f32, as_float4(found), ELEMENTS(uint, indices) + get_vec4_offset(strides, coord),
              strides.channel, coord.length);
}
