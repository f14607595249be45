#include "src/gpu/cl/kernels/quantized/requantize.cl"
#include "src/gpu/cl/kernels/reduction/pool_window.cl"

/// The maximum of an empty window. No 8-bit value minus its zero point equals it.
#define NO_MAXIMUM INT_MIN

INLINE int4 combine_values(bool is_maximum, int4 a, int4 b)
{
    return is_maximum ? max(a, b) : a + b;
}

kernel void pool_int8(const Stencil stencil, const ReductionRows rows, const PoolingArguments p,
                      TENSOR(input), TENSOR(output), const RequantParams                      requant)
{
    local int4            local_values[max_reduction_group_size];
    const ReductionGroup  group      = get_reduction_group(&rows);
    const Vec4Coord       coord      = get_vec4_coord(&stencil, group.row);
    const WindowPartition partition  = get_window_partition(&stencil, &p, coord, group);
    const bool            is_maximum = p.type == pooling_maximum;

    int4 accumulators = is_maximum ? NO_MAXIMUM : 0;
    for (int row = partition.rows.begin; row < partition.rows.end && group.length > 0;
         row += partition.row_step)
    {
        for (int column = partition.columns.begin; column < partition.columns.end;
             column += partition.column_step)
        {
            const int offset =
                get_plane_offset(stencil.input, coord) + get_tap_offset(&stencil, coord, row, column);
            accumulators = combine_values(is_maximum, accumulators,
                                          load_integers(requant.input_type, ELEMENTS(uchar, input), offset,
                                                        stencil.input.channel, coord.length) -
                                              requant.input_zero_point);
        }
    }
    if (group.size > 1)
    {
        GROUP_REDUCE(int4, local_values, group, accumulators, combine_values(is_maximum, a, b));
    }
    if (group.is_leader)
    {
        const int4 results =
            accumulators.s0 == NO_MAXIMUM
                ? requant.rounding.min_value
                : requantize_window(&requant, accumulators,
                                    is_maximum ? 1.0f : get_mean_divisor(&stencil, &p, coord));
        store_integers(requant.output_type, results, ELEMENTS(uchar, output),
                       get_vec4_offset(stencil.output, coord), stencil.output.channel, coord.length);
    }
}
