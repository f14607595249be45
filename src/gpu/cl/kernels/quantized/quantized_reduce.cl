// The quantized kernels that reduce a whole row before they write any of it.
#include "src/gpu/cl/kernels/quantized/requantize.cl"
#include "src/gpu/cl/kernels/reduction/group_reduce.cl"

/// Each reduction row is an interleaved partition of `count` dense floats, and writes its minimum and
/// maximum, extended to include 0, to `ranges`. A launch with a single row instead writes the scale and zero
/// point, as ops::DynamicQuantize defines them.
kernel void find_ranges(const ReductionRows rows, const int count, TENSOR(input), TENSOR(ranges),
                        TENSOR(scale), TENSOR(zero_point))
{
    local float2         local_values[max_reduction_group_size];
    const ReductionGroup group = get_reduction_group(&rows);

    float2 range = 0.0f;
    for (uint index = group.row * group.size + group.lane; index < count; index += rows.count * group.size)
    {
        const float value = ELEMENTS(float, input)[index];
        range             = (float2)(fmin(range.s0, value), fmax(range.s1, value));
    }
    GROUP_REDUCE(float2, local_values, group, range, (float2)(fmin(a.s0, b.s0), fmax(a.s1, b.s1)));
    if (group.is_leader && rows.count > 1)
    {
        ELEMENTS(float2, ranges)[group.row] = range;
    }
    else if (group.is_leader)
    {
        const float range_scale  = divide_rounded(range.s1 - range.s0, UCHAR_MAX).s0;
        const float output_scale = range_scale > 0.0f ? range_scale : 1.0f;
        *ELEMENTS(float, scale)  = output_scale;
        *ELEMENTS(uchar, zero_point) =
            convert_uchar_sat(round_to_int(divide_rounded(-range.s0, output_scale)).s0);
    }
}

/// A work-item writes only the elements that it alone reads, so the kernel may run in place.
kernel void softmax_int8(const ReductionRows rows, const ReductionAxes input_axes,
                         const ReductionAxes output_axes, const SoftmaxArguments p, TENSOR(input),
                         TENSOR(output), TENSOR(table))
{
    local ulong          local_values[max_reduction_group_size];
    const ReductionGroup group = get_reduction_group(&rows);
    const global uchar  *src   = ELEMENTS(uchar, input) + compute_offset(&input_axes.outer_axes, group.row);
    global uchar        *dst   = ELEMENTS(uchar, output) + compute_offset(&output_axes.outer_axes, group.row);
    const global uint   *exponentials = ELEMENTS(uint, table);
#define RANK(index) (uchar)(src[ROW_OFFSET(input, index)] ^ p.rank_mask)

    ulong max_rank = 0;
    FOR_EACH_INDEX(group, index)
    {
        max_rank = max(max_rank, (ulong)RANK(index));
    }
    GROUP_REDUCE(ulong, local_values, group, max_rank, max(a, b));

    ulong sum = 0;
    FOR_EACH_INDEX(group, index)
    {
        sum += exponentials[max_rank - RANK(index)];
    }
    GROUP_REDUCE(ulong, local_values, group, sum, a + b);

    const float factor = divide_rounded(p.multiplier, convert_float_rte(sum)).s0;
    FOR_EACH_INDEX(group, index)
    {
        const float scaled = convert_float_rte(exponentials[max_rank - RANK(index)]) * factor;
        store_integers(p.output_type, apply_rounding(p.rounding, scaled), dst, ROW_OFFSET(output, index), 1,
                       1);
    }
}
