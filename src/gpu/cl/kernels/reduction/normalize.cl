// Softmax, layer normalization and group normalization. A work-item writes only the elements that it alone
// reads, so they may run in place.
#include "src/gpu/cl/kernels/common/kahan_sum.cl"
#include "src/gpu/cl/kernels/reduction/row_cache.cl"

#define ROW_ADDRESS(name, group) \
    (ELEMENTS(Element, name) + compute_offset(&name##_axes->outer_axes, group.row))

/// Replaces `cache` with softmax's numerators, or their logarithms. Returns the sum of the numerators below
/// 1, and the count of those equal to 1. Keeping them apart preserves the precision of the logarithm of a
/// probability near 1.
INLINE float2 exponentiate(RowCache *cache, RowChunk chunk, float shift, float beta, bool is_logarithm)
{
    float4 others = 0.0f;
    float4 ties   = 0.0f;
    FOR_EACH_VEC4(chunk, vec4_index)
    {
        const float4 exponents   = select((float4)-INFINITY, (cache->vec4s[vec4_index] - shift) * beta,
                                          get_valid_mask(chunk, vec4_index));
        const float4 numerators  = exp(exponents);
        others                   = select(others + numerators, others, exponents == 0.0f);
        ties                     = select(ties, ties + 1.0f, exponents == 0.0f);
        cache->vec4s[vec4_index] = is_logarithm ? exponents : numerators;
    }
    return (float2)(reduce_sum4(others), reduce_sum4(ties));
}

ALWAYS_INLINE void softmax_rows(bool is_cached, local float *shared_extremes, local float2 *shared_sums,
                                const ReductionRows *rows, const ReductionAxes *input_axes,
                                const ReductionAxes *output_axes, float beta, bool is_logarithm,
                                TENSOR(input), TENSOR(output))
{
    const ReductionGroup  group       = get_reduction_group(rows);
    const global Element *src         = ROW_ADDRESS(input, group);
    const RowChunk        first_chunk = get_first_chunk(is_cached, rows, group);
    RowCache              cache       = make_filled_cache(0.0f);

    // The maximum (or minimum, for a negative `beta`), whose subtraction leaves no exponent positive.
    const float sign     = beta < 0 ? -1.0f : 1.0f;
    float4      extremes = -INFINITY;
    FOR_EACH_CHUNK(first_chunk, chunk)
    {
        cache = load_chunk(src, &input_axes->inner_axes, chunk);
        FOR_EACH_VEC4(chunk, vec4_index)
        {
            extremes = select(extremes, fmax(extremes, sign * cache.vec4s[vec4_index]),
                              get_valid_mask(chunk, vec4_index));
        }
    }
    float extreme = reduce_max4(extremes);
    GROUP_REDUCE(float, shared_extremes, group, extreme, fmax(a, b));
    const float shift = sign * extreme;

    KahanSum sum = make_kahan_sum(0.0f);
    FOR_EACH_CHUNK(first_chunk, chunk)
    {
        if (!is_cached)
        {
            cache = load_chunk(src, &input_axes->inner_axes, chunk);
        }
        kahan_add(&sum, exponentiate(&cache, chunk, shift, beta, is_logarithm).s0101);
    }
    float2 sums = get_kahan_total(sum).s01;
    GROUP_REDUCE(float2, shared_sums, group, sums, a + b);

    const float     factor    = is_logarithm ? 1 : 1 / (sums.s0 + sums.s1);
    const float     logarithm = is_logarithm ? log1p(sums.s0 + (sums.s1 - 1)) : 0;
    global Element *dst       = ROW_ADDRESS(output, group);
    FOR_EACH_CHUNK(first_chunk, chunk)
    {
        if (!is_cached)
        {
            cache = load_chunk(src, &input_axes->inner_axes, chunk);
            exponentiate(&cache, chunk, shift, beta, is_logarithm);
        }
        FOR_EACH_VEC4(chunk, vec4_index)
        {
            cache.vec4s[vec4_index] = cache.vec4s[vec4_index] * factor - logarithm;
        }
        store_chunk(cache, dst, &output_axes->inner_axes, chunk);
    }
}

#define SOFTMAX_PARAMETERS                                                                     \
    const ReductionRows rows, const ReductionAxes input_axes, const ReductionAxes output_axes, \
        const float beta, const int is_logarithm, TENSOR(input), TENSOR(output)

kernel void softmax(SOFTMAX_PARAMETERS)
{
    local float  shared_extremes[max_reduction_group_size];
    local float2 shared_sums[max_reduction_group_size];
    softmax_rows(false, shared_extremes, shared_sums, &rows, &input_axes, &output_axes, beta, is_logarithm,
                 PASS(input), PASS(output));
}

kernel void softmax_cached(SOFTMAX_PARAMETERS)
{
    local float  shared_extremes[max_reduction_group_size];
    local float2 shared_sums[max_reduction_group_size];
    softmax_rows(true, shared_extremes, shared_sums, &rows, &input_axes, &output_axes, beta, is_logarithm,
                 PASS(input), PASS(output));
}

/// The sum of a chunk's deviations from `origin` + `mean`, or of their squares.
INLINE float sum_deviations(RowCache cache, RowChunk chunk, float origin, float mean, bool squares)
{
    float4 sums = 0.0f;
    FOR_EACH_VEC4(chunk, vec4_index)
    {
        const float4 deviations = cache.vec4s[vec4_index] - origin - mean;
        sums                    = select(sums, sums + (squares ? deviations * deviations : deviations),
                                         get_valid_mask(chunk, vec4_index));
    }
    return reduce_sum4(sums);
}

/// One lane's partial sum of deviations or squared deviations: from the row if `reads_row`, and otherwise
/// from the per-split results in `partials`.
ALWAYS_INLINE float compute_partial_sum(bool reads_row, bool squares, const ReductionRows *rows,
                                        ReductionGroup group, RowChunk first_chunk, const global Element *src,
                                        const StridedAxes *axes, const global float *partials,
                                        uint first_bits, float mean, RowCache *cache)
{
    KahanSum sum = make_kahan_sum(0.0f);
    if (reads_row)
    {
        FOR_EACH_CHUNK(first_chunk, chunk)
        {
            if (!first_chunk.is_cached || !squares)
            {
                *cache = load_chunk(src, axes, chunk);
            }
            kahan_add(&sum, sum_deviations(*cache, chunk, unpack_bits(false, first_bits).s0, mean, squares));
        }
    }
    else
    {
        FOR_EACH_SPLIT(rows, group, split_index)
        {
            kahan_add(&sum, partials[split_index]);
        }
    }
    return get_kahan_total(sum).s0;
}

/// Layer and group normalization. The optional `means` and `inverse_stddevs` have one element per row. For
/// each row, the workspace holds the per-split sums, the per-split sums of squares, and the bits of the first
/// element.
ALWAYS_INLINE void normalize_rows(bool is_cached, int pass, local float *local_values,
                                  const ReductionRows *rows, const ReductionAxes *input_axes,
                                  const ReductionAxes *scale_axes, const ReductionAxes *bias_axes,
                                  const ReductionAxes *output_axes, float epsilon, TENSOR(input),
                                  TENSOR(scale), TENSOR(bias), TENSOR(output), TENSOR(means),
                                  TENSOR(inverse_stddevs), global float *workspace)
{
    const ReductionGroup  group = is_cached ? get_reduction_group(rows) : get_split_reduction_group(rows);
    const global Element *src   = ROW_ADDRESS(input, group);
    const RowChunk        first_chunk = get_first_chunk(is_cached, rows, group);
    RowCache              cache       = make_filled_cache(0.0f);

    const int     split_count      = 1 << rows->split_bits;
    global float *sums             = workspace + group.row * (2 * split_count + 1);
    global float *squares          = sums + split_count;
    global uint  *saved_first_bits = (global uint *)(squares + split_count);

    // Subtracting the first element avoids cancellation when the mean is large relative to the deviations. It
    // is unpacked late, so that its load overlaps the others. The last pass may find it overwritten.
    const uint first_bits = pass == pass_final ? *saved_first_bits : group.length > 0 ? fetch1(src, 0) : 0;
    float      mean       = compute_partial_sum(pass <= pass_first, false, rows, group, first_chunk, src,
                                                &input_axes->inner_axes, sums, first_bits, 0, &cache);
    GROUP_REDUCE(float, local_values, group, mean, a + b);
    if (pass == pass_first && group.is_leader)
    {
        sums[get_group_id(1)] = mean;
    }
    mean /= rows->length;

    float variance = pass == pass_first
                         ? 0.0f
                         : compute_partial_sum(pass != pass_final, true, rows, group, first_chunk, src,
                                               &input_axes->inner_axes, squares, first_bits, mean, &cache);
    GROUP_REDUCE(float, local_values, group, variance, a + b);
    if (pass == pass_second && group.is_leader)
    {
        squares[get_group_id(1)] = variance;
        if (group.row_lane == 0)
        {
            *saved_first_bits = first_bits;
        }
    }
    const float origin = unpack_bits(false, first_bits).s0;
    const float factor = 1 / sqrt(variance / rows->length + epsilon);

    // No work-item may still be reading the origin when that is overwritten.
    barrier(CLK_GLOBAL_MEM_FENCE);
    if (pass == pass_first || pass == pass_second)
    {
        return;
    }
    const bool writes_statistics = group.is_leader && group.row_lane == 0;
    if (writes_statistics && IS_PRESENT(means))
    {
        store1(origin + mean, ELEMENTS(Element, means), group.row);
    }
    if (writes_statistics && IS_PRESENT(inverse_stddevs))
    {
        store1(factor, ELEMENTS(Element, inverse_stddevs), group.row);
    }
    if (!IS_PRESENT(output))
    {
        return;
    }
    FOR_EACH_CHUNK(first_chunk, chunk)
    {
        if (!is_cached)
        {
            cache = load_chunk(src, &input_axes->inner_axes, chunk);
        }
        const RowCache scales = IS_PRESENT(scale)
                                    ? load_chunk(ROW_ADDRESS(scale, group), &scale_axes->inner_axes, chunk)
                                    : make_filled_cache(1.0f);
        const RowCache biases = IS_PRESENT(bias)
                                    ? load_chunk(ROW_ADDRESS(bias, group), &bias_axes->inner_axes, chunk)
                                    : make_filled_cache(-0.0f);
        FOR_EACH_VEC4(chunk, vec4_index)
        {
            cache.vec4s[vec4_index] =
                (cache.vec4s[vec4_index] - origin - mean) * factor * scales.vec4s[vec4_index] +
                biases.vec4s[vec4_index];
        }
        store_chunk(cache, ROW_ADDRESS(output, group), &output_axes->inner_axes, chunk);
    }
}

#define LAYER_NORM_PARAMETERS                                                                                \
    const ReductionRows rows, const ReductionAxes input_axes, const ReductionAxes scale_axes,                \
        const ReductionAxes bias_axes, const ReductionAxes output_axes, const float epsilon, TENSOR(input),  \
        TENSOR(scale), TENSOR(bias), TENSOR(output), TENSOR(means), TENSOR(inverse_stddevs), const int pass, \
        TENSOR(workspace)

kernel void layer_norm(LAYER_NORM_PARAMETERS)
{
    local float local_values[max_reduction_group_size];
    normalize_rows(false, pass, local_values, &rows, &input_axes, &scale_axes, &bias_axes, &output_axes,
                   epsilon, PASS(input), PASS(scale), PASS(bias), PASS(output), PASS(means),
                   PASS(inverse_stddevs), ELEMENTS(float, workspace));
}

kernel void layer_norm_cached(LAYER_NORM_PARAMETERS)
{
    local float local_values[max_reduction_group_size];
    normalize_rows(true, pass_single, local_values, &rows, &input_axes, &scale_axes, &bias_axes, &output_axes,
                   epsilon, PASS(input), PASS(scale), PASS(bias), PASS(output), PASS(means),
                   PASS(inverse_stddevs), ELEMENTS(float, workspace));
}
