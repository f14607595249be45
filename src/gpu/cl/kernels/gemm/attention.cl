// Flash attention: the score matrix is never stored. A work-group iterates over blocks of keys, and keeps an
// online softmax for each of its queries. It has LANE_GROUPS lane groups, each with LANE_QUERIES queries.
#include "src/gpu/cl/kernels/common/common.cl"
#include "src/gpu/cl/kernels/gemm/AttentionArguments.h"

enum
{
    block_keys    = attention_block_keys,
    group_size    = LANE_GROUPS * attention_lanes,
    group_queries = LANE_GROUPS * LANE_QUERIES,
    /// The part of the head dimension that is in local memory at a time, in float4 vectors.
    k_tile_vec4s  = attention_k_tile_pitch - 1,
    k_tile_pitch  = attention_k_tile_pitch,
    weights_pitch = attention_weights_pitch,
    k_tiles_size  = (group_queries + block_keys) * k_tile_pitch,
    weights_size  = group_queries * weights_pitch
};

#define MATRICES(name) const MatrixStrides name##_matrices, TENSOR(name)
#define FOR_EACH_QUERY _Pragma("unroll") for (int query = 0; query < LANE_QUERIES; ++query)

/// The submatrix from some element to the last row and column.
typedef struct
{
    const global Element *data;
    int                   row_stride;
    int                   column_stride;
    int                   rows;
    int                   columns;
} Submatrix;

#define BATCH_ENTRY(type, name) \
    (ELEMENTS(type, name) + compute_offset(&name##_matrices.batch_axes, batch_index))
#define ELEMENT_ADDRESS(name, row_index, column_index) \
    (name + ((row_index) * name##_matrices.row_stride + (column_index) * name##_matrices.column_stride))

/// The number of vectors that a work-item loads of a `rows` x `vec4s` tile. It issues all loads before any
/// store.
#define LOADS_PER_ITEM(rows, vec4s) (((rows) * (vec4s) + group_size - 1) / group_size)
#define FOR_EACH_LOAD(rows, vec4s)                                       \
    _Pragma("unroll") for (uint index = 0, tile_index = get_local_id(0); \
                           index < LOADS_PER_ITEM(rows, vec4s);          \
                           ++index, tile_index += group_size) if (tile_index < (rows) * (vec4s))

/// Returns zeros outside `src`.
INLINE float4 load_vec4(Submatrix src, uint row, uint vec4_index)
{
    const int offset = row * src.row_stride + 4 * vec4_index * src.column_stride;
    return load4(src.data + offset, src.column_stride,
                 row < src.rows ? src.columns - 4 * (int)vec4_index : 0);
}

INLINE float accumulate_dot(float sum, float4 a, float4 b)
{
    return sum + a.s0 * b.s0 + a.s1 * b.s1 + a.s2 * b.s2 + a.s3 * b.s3;
}

INLINE float load_scale_factor(TENSOR(factor))
{
    return IS_PRESENT(factor) ? load1(ELEMENTS(Element, factor), 0) : 1.0f;
}

kernel __attribute__((reqd_work_group_size(group_size, 1, 1))) void flash_attention(
    const AttentionArguments p, MATRICES(queries), MATRICES(keys), MATRICES(values), MATRICES(mask),
    MATRICES(condition), TENSOR(first_factor), TENSOR(second_factor), MATRICES(output))
{
    // The softmax weights reuse the storage of the query and key tiles.
    local float4 k_tiles[k_tiles_size > weights_size ? k_tiles_size : weights_size];
    local float4 block_values[block_keys * attention_lanes];
    local float4 lane_partials[group_queries][attention_lanes / 4];

    const int lane       = get_local_id(0) % attention_lanes;
    const int lane_group = get_local_id(0) / attention_lanes;

    int         batch_index  = get_group_id(0);
    const int   first_column = attention_columns * fast_divmod(&batch_index, p.column_tiles);
    const int   first_query  = group_queries * fast_divmod(&batch_index, p.query_tiles);
    const int   query_offset = lane_group * LANE_QUERIES;
    const float scale =
        p.scale * load_scale_factor(PASS(first_factor)) * load_scale_factor(PASS(second_factor));

    const global Element *queries   = BATCH_ENTRY(Element, queries);
    const global Element *keys      = BATCH_ENTRY(Element, keys);
    const global Element *values    = BATCH_ENTRY(Element, values);
    const global Element *mask      = BATCH_ENTRY(Element, mask);
    const global uchar   *condition = BATCH_ENTRY(uchar, condition);
    global Element       *output    = BATCH_ENTRY(Element, output);

    // With few columns, each half of a lane group takes half of the keys of a block.
    const bool is_key_split = p.column_count <= attention_columns / 2;
    const int  column_lanes = is_key_split ? attention_lanes / 2 : attention_lanes;
    const int  column_vec4  = lane & (column_lanes - 1);

    float4 results[LANE_QUERIES];
    float  running_maxima[LANE_QUERIES];
    float  running_sums[LANE_QUERIES]; // Over this work-item's keys.
    FOR_EACH_QUERY
    {
        results[query]        = 0.0f;
        running_maxima[query] = -INFINITY;
        running_sums[query]   = 0.0f;
    }

    for (int first_key = 0; first_key < p.key_count; first_key += block_keys)
    {
        // A work-item's keys are attention_lanes apart.
        const int  key_count = (p.key_count - first_key - lane + attention_lanes - 1) / attention_lanes;
        const int4 is_key    = (int4)(0, 1, 2, 3) < key_count;
        float4     scores[LANE_QUERIES];
        float4     masks[LANE_QUERIES];
        FOR_EACH_QUERY
        {
            const int row = min(first_query + query_offset + query, p.query_count - 1);
            scores[query] = 0.0f;
            masks[query] =
                gather4_as(storage_type, ELEMENT_ADDRESS(mask, row, first_key + lane),
                           attention_lanes * mask_matrices.column_stride, IS_PRESENT(mask) ? key_count : 0);
        }
        const Submatrix value_tile = {ELEMENT_ADDRESS(values, first_key, first_column),
                                      values_matrices.row_stride, values_matrices.column_stride,
                                      p.key_count - first_key, p.column_count - first_column};
        float4          loaded_values[LOADS_PER_ITEM(block_keys, attention_lanes)];
        FOR_EACH_LOAD(block_keys, attention_lanes)
        {
            loaded_values[index] =
                load_vec4(value_tile, tile_index / attention_lanes, tile_index % attention_lanes);
        }

        for (int k = 0; k < p.head_size; k += 4 * k_tile_vec4s)
        {
            const Submatrix query_tile = {ELEMENT_ADDRESS(queries, first_query, k),
                                          queries_matrices.row_stride, queries_matrices.column_stride,
                                          p.query_count - first_query, p.head_size - k};
            const Submatrix key_tile   = {ELEMENT_ADDRESS(keys, k, first_key), keys_matrices.column_stride,
                                          keys_matrices.row_stride, p.key_count - first_key, p.head_size - k};
            float4          loaded_keys[LOADS_PER_ITEM(block_keys, k_tile_vec4s)];
            float4          loaded_queries[LOADS_PER_ITEM(group_queries, k_tile_vec4s)];
            FOR_EACH_LOAD(block_keys, k_tile_vec4s)
            {
                loaded_keys[index] =
                    load_vec4(key_tile, tile_index / k_tile_vec4s, tile_index % k_tile_vec4s);
            }
            FOR_EACH_LOAD(group_queries, k_tile_vec4s)
            {
                loaded_queries[index] =
                    load_vec4(query_tile, tile_index / k_tile_vec4s, tile_index % k_tile_vec4s);
            }
            FOR_EACH_LOAD(block_keys, k_tile_vec4s)
            {
                k_tiles[tile_index / k_tile_vec4s * k_tile_pitch + tile_index % k_tile_vec4s] =
                    loaded_keys[index];
            }
            FOR_EACH_LOAD(group_queries, k_tile_vec4s)
            {
                k_tiles[(block_keys + tile_index / k_tile_vec4s) * k_tile_pitch + tile_index % k_tile_vec4s] =
                    loaded_queries[index];
            }
            barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
            for (int vec4_index = 0; vec4_index < k_tile_vec4s; ++vec4_index)
            {
                const local float4 *key        = k_tiles + lane * k_tile_pitch + vec4_index;
                const int           key_stride = attention_lanes * k_tile_pitch;
                FOR_EACH_QUERY
                {
                    const float4 x = k_tiles[(block_keys + query_offset + query) * k_tile_pitch + vec4_index];
                    scores[query]  = (float4)(accumulate_dot(scores[query].s0, x, key[0]),
                                              accumulate_dot(scores[query].s1, x, key[key_stride]),
                                              accumulate_dot(scores[query].s2, x, key[2 * key_stride]),
                                              accumulate_dot(scores[query].s3, x, key[3 * key_stride]));
                }
            }
            barrier(CLK_LOCAL_MEM_FENCE);
        }

        FOR_EACH_LOAD(block_keys, attention_lanes)
        {
            block_values[tile_index] = loaded_values[index];
        }
        FOR_EACH_QUERY
        {
            scores[query] *= scale;
            if (IS_PRESENT(condition))
            {
                const int    row = min(first_query + query_offset + query, p.query_count - 1);
                const float4 flags =
                    gather4_as(type_u8, ELEMENT_ADDRESS(condition, row, first_key + lane),
                               attention_lanes * condition_matrices.column_stride, key_count);
                scores[query] =
                    select(scores[query], (float4)p.fill_value, (as_int4(flags) != 0) == -p.replaces_where);
            }
            scores[query] = select((float4)-INFINITY, scores[query] + masks[query], is_key);
            ((local float *)lane_partials[query_offset + query])[lane] = reduce_max4(scores[query]);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        FOR_EACH_QUERY
        {
            const local float4 *partials = lane_partials[query_offset + query];
            const float         running_max =
                fmax(running_maxima[query],
                     reduce_max4(fmax(fmax(partials[0], partials[1]), fmax(partials[2], partials[3]))));
            // While every key has been masked, the weights are all 0.
            const float  shift    = running_max == -INFINITY ? 0.0f : running_max;
            const float  rescale  = exp(running_maxima[query] - shift);
            const float4 weights  = exp(scores[query] - shift);
            running_maxima[query] = running_max;
            running_sums[query]   = running_sums[query] * rescale + reduce_sum4(weights);
            results[query] *= rescale;
            k_tiles[(query_offset + query) * weights_pitch + lane] = weights;
        }
        barrier(CLK_LOCAL_MEM_FENCE);

        // An accumulator per block keeps a long row accurate.
        float4 accumulators[LANE_QUERIES];
        FOR_EACH_QUERY
        {
            accumulators[query] = 0.0f;
        }
#pragma unroll 2
        for (int key_lane = lane - column_vec4; key_lane < lane - column_vec4 + column_lanes; ++key_lane)
        {
            const local float4 *value      = block_values + key_lane * attention_lanes + column_vec4;
            const int           key_stride = attention_lanes * attention_lanes;
            FOR_EACH_QUERY
            {
                const float4 w      = k_tiles[(query_offset + query) * weights_pitch + key_lane];
                accumulators[query] = accumulators[query] + w.s0 * value[0] + w.s1 * value[key_stride] +
                                      w.s2 * value[2 * key_stride] + w.s3 * value[3 * key_stride];
            }
        }
        FOR_EACH_QUERY
        {
            results[query] += accumulators[query];
            ((local float *)lane_partials[query_offset + query])[lane] = running_sums[query];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }

    FOR_EACH_QUERY
    {
        k_tiles[(query_offset + query) * weights_pitch + lane] = results[query];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    const int column = first_column + 4 * lane;
    FOR_EACH_QUERY
    {
        const local float4 *partials = lane_partials[query_offset + query];
        const float denominator      = reduce_sum4((partials[0] + partials[1]) + (partials[2] + partials[3]));
        const int   row              = first_query + query_offset + query;
        if (row < p.query_count && column < p.column_count)
        {
            const float4 result =
                results[query] +
                (is_key_split ? k_tiles[(query_offset + query) * weights_pitch + lane + column_lanes] : 0.0f);
            store4(p.zeroes_undefined_rows && !(denominator > 0.0f) ? 0.0f : result / denominator,
                   ELEMENT_ADDRESS(output, row, column), output_matrices.column_stride,
                   p.column_count - column);
        }
    }
}
