// The Reduce, TopK, ArgMinMax and CumSum kernels.
#include "src/gpu/cl/kernels/common/kahan_sum.cl"
#include "src/gpu/cl/kernels/common/precise_math.cl"
#include "src/gpu/cl/kernels/common/typed_element.cl"
#include "src/gpu/cl/kernels/reduction/row_cache.cl"

INLINE float4 combine_floats(int operation, float4 a, float4 b)
{
    return operation == reduce_product   ? a * b
           : operation == reduce_minimum ? compute_minimum(a, b)
           : operation == reduce_maximum ? compute_maximum(a, b)
                                         : a + b;
}

kernel void reduce_floats(const ReductionRows rows, const ReductionAxes input_axes,
                          const StridedAxes output_axes, const int operation, const int pass, TENSOR(input),
                          TENSOR(output), TENSOR(workspace))
{
    local float           local_values[max_reduction_group_size];
    const ReductionGroup  group    = get_split_reduction_group(&rows);
    global float         *partials = ELEMENTS(float, workspace) + (group.row << rows.split_bits);
    const global Element *src = ELEMENTS(Element, input) + compute_offset(&input_axes.outer_axes, group.row);
    const bool            is_sum =
        operation != reduce_product && operation != reduce_minimum && operation != reduce_maximum;
    const float4 identity = is_sum                        ? 0
                            : operation == reduce_product ? 1
                            : operation == reduce_minimum ? INFINITY
                                                          : -INFINITY;

    KahanSum sum   = make_kahan_sum(0.0f);
    float4   lanes = identity;
    if (pass == pass_final)
    {
        FOR_EACH_SPLIT(&rows, group, split_index)
        {
            lanes.s0 = combine_floats(operation, lanes.s0, partials[split_index]).s0;
        }
    }
    else
    {
        FOR_EACH_CHUNK(get_first_chunk(false, &rows, group), chunk)
        {
            const float4 values = select(identity, load_chunk(src, &input_axes.inner_axes, chunk).vec4s[0],
                                         get_valid_mask(chunk, 0));
            if (is_sum)
            {
                kahan_add(&sum, operation == reduce_norm ? values * values : values);
            }
            else
            {
                lanes = combine_floats(operation, lanes, values);
            }
        }
        lanes = is_sum ? get_kahan_total(sum) : lanes;
    }
    lanes        = combine_floats(operation, lanes, lanes.s2301);
    float result = combine_floats(operation, lanes, lanes.s1032).s0;
    GROUP_REDUCE(float, local_values, group, result, combine_floats(operation, a, b).s0);
    if (group.is_leader && pass == pass_first)
    {
        partials[get_group_id(1)] = result;
    }
    else if (group.is_leader)
    {
        result = operation == reduce_mean   ? divide_precise(result, (float)rows.length).s0
                 : operation == reduce_norm ? sqrt(result)
                                            : result;
        store1(result, ELEMENTS(Element, output), compute_offset(&output_axes, group.row));
    }
}

/// Sums and products wrap.
INLINE long combine_integers(int operation, long a, long b)
{
    return operation == reduce_product   ? as_long(as_ulong(a) * as_ulong(b))
           : operation == reduce_minimum ? min(a, b)
           : operation == reduce_maximum ? max(a, b)
                                         : as_long(as_ulong(a) + as_ulong(b));
}

/// Rounded down.
INLINE long integer_sqrt(ulong square)
{
    ulong root = 0;
    for (ulong bit = 1UL << 31; bit > 0; bit /= 2)
    {
        root += (root + bit) * (root + bit) <= square ? bit : 0;
    }
    return root;
}

/// `max_value` is the maximum of `type`.
kernel void reduce_integers(const ReductionRows rows, const ReductionAxes input_axes,
                            const StridedAxes output_axes, const int operation, const int type,
                            const long max_value, TENSOR(input), TENSOR(output))
{
    local long           local_values[max_reduction_group_size];
    const ReductionGroup group     = get_reduction_group(&rows);
    const int            start     = compute_offset(&input_axes.outer_axes, group.row);
    const long           min_value = type == type_bool || type == type_u8 ? 0 : ~max_value;
    long                 result    = operation == reduce_minimum   ? max_value
                                     : operation == reduce_maximum ? min_value
                                                                   : operation == reduce_product;
    FOR_EACH_INDEX(group, index)
    {
        const long value =
            load_integer(ELEMENTS(uchar, input), type, start + compute_offset(&input_axes.inner_axes, index));
        result = combine_integers(operation, result,
                                  operation == reduce_norm ? combine_integers(reduce_product, value, value)
                                                           : value);
    }
    GROUP_REDUCE(long, local_values, group, result, combine_integers(operation, a, b));
    if (group.is_leader)
    {
        store_integer(ELEMENTS(uchar, output), type, compute_offset(&output_axes, group.row),
                      operation == reduce_mean   ? result / max(rows.length, 1)
                      : operation == reduce_norm ? min(integer_sqrt(result), max_value)
                                                 : result);
    }
}

/// A sort key with the order of the elements, in which NaN is the largest and both zeros are equal.
INLINE long load_sort_key(const global uchar *elements, int type, int offset)
{
    if (type != type_f32)
    {
        return load_integer(elements, type, offset);
    }
    const int bits      = ((const global int *)elements)[offset];
    const int magnitude = bits & INT_MAX;
    return magnitude > as_int(INFINITY) ? INT_MAX : bits < 0 ? -magnitude : magnitude;
}

/// Compares (key, tie-breaker) pairs.
INLINE bool is_better(long2 a, long2 b)
{
    return a.s0 > b.s0 || (a.s0 == b.s0 && a.s1 > b.s1);
}

/// Writes the top `count` elements of each row and their indices, in order. Each iteration finds the best
/// element after the previous one. With `prefers_nan`, NaN comes first in both directions.
kernel void select_top_k(const ReductionRows rows, const ReductionAxes input_axes,
                         const ReductionAxes values_axes, const ReductionAxes indices_axes, const int type,
                         const int count, const int is_largest, const int prefers_last, const int prefers_nan,
                         TENSOR(input), TENSOR(values), TENSOR(indices))
{
    local long2          local_values[max_reduction_group_size];
    const ReductionGroup group    = get_reduction_group(&rows);
    const int            start    = compute_offset(&input_axes.outer_axes, group.row);
    long2                previous = LONG_MAX;
    for (int rank = 0; rank < count; ++rank)
    {
        long2 best = LONG_MIN;
        FOR_EACH_INDEX(group, index)
        {
            const long  key = load_sort_key(ELEMENTS(uchar, input), type,
                                            start + compute_offset(&input_axes.inner_axes, index));
            const bool  is_preferred_nan = prefers_nan && type == type_f32 && key == INT_MAX;
            const long2 candidate        = (long2)(is_largest || is_preferred_nan ? key : ~key,
                                                   prefers_last ? (long)index : -(long)index);
            best = is_better(previous, candidate) && is_better(candidate, best) ? candidate : best;
        }
        GROUP_REDUCE(long2, local_values, group, best, is_better(a, b) ? a : b);
        previous = best;

        const int index = prefers_last ? best.s1 : -(int)best.s1;
        if (group.is_leader && IS_PRESENT(values))
        {
            copy_element(type, ELEMENTS(uchar, input), start + compute_offset(&input_axes.inner_axes, index),
                         ELEMENTS(uchar, values),
                         compute_offset(&values_axes.outer_axes, group.row) +
                             compute_offset(&values_axes.inner_axes, rank));
        }
        if (group.is_leader && IS_PRESENT(indices))
        {
            ELEMENTS(long, indices)
            [compute_offset(&indices_axes.outer_axes, group.row) +
                compute_offset(&indices_axes.inner_axes, rank)] = index;
        }
    }
}

/// One work-item per row.
kernel void compute_cumsum(const ReductionRows rows, const ReductionAxes input_axes,
                           const ReductionAxes output_axes, const int type, const int is_exclusive,
                           const int is_reversed, TENSOR(input), TENSOR(output))
{
    if (get_global_id(0) >= rows.count)
    {
        return;
    }
    const int src_start   = compute_offset(&input_axes.outer_axes, get_global_id(0));
    const int dst_start   = compute_offset(&output_axes.outer_axes, get_global_id(0));
    KahanSum  sum         = make_kahan_sum(0.0f);
    long      integer_sum = 0;
    for (int iteration = 0; iteration < rows.length; ++iteration)
    {
        const int index = is_reversed ? rows.length - 1 - iteration : iteration;
        const int src   = src_start + compute_offset(&input_axes.inner_axes, index);
        const int dst   = dst_start + compute_offset(&output_axes.inner_axes, index);
        if (type == type_f32)
        {
            const float previous_sum = get_kahan_total(sum).s0;
            kahan_add(&sum, ELEMENTS(float, input)[src]);
            ELEMENTS(float, output)[dst] = is_exclusive ? previous_sum : get_kahan_total(sum).s0;
        }
        else
        {
            const long previous_sum = integer_sum;
            integer_sum =
                combine_integers(reduce_sum, integer_sum, load_integer(ELEMENTS(uchar, input), type, src));
            store_integer(ELEMENTS(uchar, output), type, dst, is_exclusive ? previous_sum : integer_sum);
        }
    }
}
