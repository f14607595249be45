// Pooling windows. Each vec4's window is a reduction row, and a small window's reduction group is one
// work-item.
#include "src/gpu/cl/kernels/common/kahan_sum.cl"
#include "src/gpu/cl/kernels/common/stencil.cl"
#include "src/gpu/cl/kernels/reduction/group_reduce.cl"

/// The taps of one lane of a reduction group: every `row_step`th of `rows` and every `column_step`th of
/// `columns`.
typedef struct
{
    TapRange rows;
    TapRange columns;
    int      row_step;
    int      column_step;
} WindowPartition;

INLINE WindowPartition get_window_partition(const Stencil *stencil, const PoolingArguments *p,
                                            Vec4Coord coord, ReductionGroup group)
{
    WindowPartition partition = {get_valid_taps(stencil->y, coord.y), get_valid_taps(stencil->x, coord.x),
                                 group.size >> p->group_width_bits, 1 << p->group_width_bits};
    partition.rows.begin += group.lane >> p->group_width_bits;
    partition.columns.begin += group.lane & (partition.column_step - 1);
    return partition;
}

/// The loads that a work-item has in flight.
#define LOADS_IN_FLIGHT 4

/// As pool_partition(). `is_vector` is a compile-time constant.
INLINE float4 pool_planes(bool is_vector, const Stencil *stencil, int type, float min_value, Planes input,
                          Vec4Coord coord, WindowPartition partition)
{
    float4   maximum = min_value;
    KahanSum sum     = make_kahan_sum(0.0f);
    int row    = partition.columns.begin < partition.columns.end ? partition.rows.begin : partition.rows.end;
    int column = partition.columns.begin;
    while (row < partition.rows.end)
    {
        bool  is_read[LOADS_IN_FLIGHT];
        uint4 bits[LOADS_IN_FLIGHT];
#pragma unroll
        for (int tap = 0; tap < LOADS_IN_FLIGHT; ++tap)
        {
            is_read[tap] = row < partition.rows.end;
            bits[tap] =
                is_read[tap] ? fetch_pixel(is_vector, input, get_tap_offset(stencil, coord, row, column)) : 0;

            const bool ends_row = column + partition.column_step >= partition.columns.end;
            column              = ends_row ? partition.columns.begin : column + partition.column_step;
            row += ends_row ? partition.row_step : 0;
        }
        if (type == pooling_maximum)
        {
#pragma unroll
            for (int tap = 0; tap < LOADS_IN_FLIGHT; ++tap)
            {
                maximum =
                    is_read[tap] ? compute_maximum(maximum, unpack_bits(is_vector, bits[tap])) : maximum;
            }
            continue;
        }
        float4 terms = 0.0f;
#pragma unroll
        for (int tap = 0; tap < LOADS_IN_FLIGHT; ++tap)
        {
            const float4 values = unpack_bits(is_vector, bits[tap]);
            terms += type == pooling_mean ? values : values * values;
        }
        kahan_add(&sum, terms);
    }
    return type == pooling_maximum ? maximum : get_kahan_total(sum);
}

/// The maximum, the sum or the sum of squares of `partition`, by the pooling `type`. A maximum starts at
/// `min_value`.
INLINE float4 pool_partition(const Stencil *stencil, int type, float min_value, const global Element *image,
                             Vec4Coord coord, WindowPartition partition)
{
    const Planes input = get_planes(image, stencil->input, coord);
    return input.has_vectors ? pool_planes(true, stencil, type, min_value, input, coord, partition)
                             : pool_planes(false, stencil, type, min_value, input, coord, partition);
}

/// Returns at least 1. The sum of an empty window is 0 anyway.
INLINE float count_averaged_taps(StencilAxis axis, int output, bool counts_padding)
{
    const TapRange valid_taps = get_valid_taps(axis, output);
    return max(counts_padding ? count_taps_before(axis, output, axis.inputs + axis.pad_after)
                              : valid_taps.end - valid_taps.begin,
               1);
}

/// The divisor of average pooling.
INLINE float get_mean_divisor(const Stencil *stencil, const PoolingArguments *p, Vec4Coord coord)
{
    return count_averaged_taps(stencil->y, coord.y, p->counts_padding) *
           count_averaged_taps(stencil->x, coord.x, p->counts_padding);
}
