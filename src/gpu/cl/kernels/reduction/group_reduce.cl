// A reduction group: the work-items of a work-group that share one reduction row.
#include "src/gpu/cl/kernels/common/common.cl"
#include "src/gpu/cl/kernels/reduction/ReductionArguments.h"

typedef struct
{
    int row;
    /// 0 for a group past the last row, which only takes part in the barriers.
    int length;
    int size;
    /// This work-item's index in the group, and the difference between the local ids of consecutive lanes.
    int lane;
    int lane_stride;
    /// Whether this work-item writes the row's result.
    bool is_leader;
    /// This work-item's index among the 2^row_lane_bits that share the row, over all splits.
    int row_lane;
    int row_lane_bits;
} ReductionGroup;

INLINE ReductionGroup get_reduction_group(const ReductionRows *rows)
{
    const int id          = get_local_id(0);
    const int group_count = get_local_size(0) >> rows->group_size_bits;
    const int group       = rows->are_rows_interleaved ? id & (group_count - 1) : id >> rows->group_size_bits;
    const int row         = get_group_id(0) * group_count + group;

    ReductionGroup result;
    result.row    = min(row, rows->count - 1);
    result.length = row < rows->count ? rows->length : 0;
    result.size   = 1 << rows->group_size_bits;
    result.lane   = rows->are_rows_interleaved ? id >> popcount(group_count - 1) : id & (result.size - 1);
    result.lane_stride   = rows->are_rows_interleaved ? group_count : 1;
    result.is_leader     = result.lane == 0 && row < rows->count;
    result.row_lane      = result.lane;
    result.row_lane_bits = rows->group_size_bits;
    return result;
}

/// For a kernel whose rows may be split. The grid's second dimension is the split index.
INLINE ReductionGroup get_split_reduction_group(const ReductionRows *rows)
{
    ReductionGroup group = get_reduction_group(rows);
    group.row_lane += get_group_id(1) * group.size;
    group.row_lane_bits += rows->split_bits;
    return group;
}

/// Iterates over the per-split results that this work-item combines.
#define FOR_EACH_SPLIT(rows, group, split_index) \
    for (int split_index = group.lane; split_index < 1 << (rows)->split_bits; split_index += group.size)

/// The offset of element `index` within a row, for a tensor whose ReductionAxes are `name_axes`.
#define ROW_OFFSET(name, index) compute_offset(&name##_axes.inner_axes, index)

/// Iterates over the element indices of the row that this work-item processes.
#define FOR_EACH_INDEX(group, index) for (uint index = group.lane; index < group.length; index += group.size)

/// The number of values that a work-item combines between two barriers.
#define REDUCTION_RADIX 8

/// Combines `value` with the `count` - 1 values that follow `first`, `stride` apart.
#define COMBINE_STRIDED(type, local_values, first, stride, count, value, combine)                \
    _Pragma("unroll") for (int other = 1; other < REDUCTION_RADIX; ++other) if (other < (count)) \
    {                                                                                            \
        const type a = value;                                                                    \
        const type b = local_values[(first) + other * (stride)];                                 \
        value        = combine;                                                                  \
    }

/// All-reduces `value` over the group, in a fixed order. `combine` is an expression of `a` and `b`. All
/// work-items of the work-group must execute this. It is a tree reduction until few enough values remain for
/// each lane to finish alone.
#define GROUP_REDUCE(type, local_values, group, value, combine)                                    \
    {                                                                                              \
        const int slot      = get_local_id(0);                                                     \
        const int leader    = slot - group.lane * group.lane_stride;                               \
        int       remaining = group.size;                                                          \
        local_values[slot]  = value;                                                               \
        barrier(CLK_LOCAL_MEM_FENCE);                                                              \
        while (remaining > REDUCTION_RADIX)                                                        \
        {                                                                                          \
            remaining /= REDUCTION_RADIX;                                                          \
            const int stride = remaining * group.lane_stride;                                      \
            if (group.lane < remaining)                                                            \
            {                                                                                      \
                COMBINE_STRIDED(type, local_values, slot, stride, REDUCTION_RADIX, value, combine) \
                local_values[slot] = value;                                                        \
            }                                                                                      \
            barrier(CLK_LOCAL_MEM_FENCE);                                                          \
        }                                                                                          \
        value = local_values[leader];                                                              \
        COMBINE_STRIDED(type, local_values, leader, group.lane_stride, remaining, value, combine)  \
    }                                                                                              \
    barrier(CLK_LOCAL_MEM_FENCE)
