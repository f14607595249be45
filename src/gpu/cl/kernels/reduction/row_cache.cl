// Reduction rows of floats. Each lane of a reduction group loads one chunk at a time, with all its loads in
// flight at once. A multi-pass operator has two kernels, which differ in the compile-time constant
// `is_cached`:
//
// - A cached row lies along one axis, and is short enough to be one chunk per lane. It is read once, and
//   stays in registers.
// - Any other row is read in each pass, in chunks of one vec4.
#include "src/gpu/cl/kernels/common/deferred_load.cl"
#include "src/gpu/cl/kernels/reduction/group_reduce.cl"

/// A lane's `count` remaining elements, from index `first` on. `count` may exceed the chunk's capacity.
typedef struct
{
    bool is_cached;
    uint first;
    int  count;
    int  element_stride;
    int  vec4_stride;
    /// The maximum number of vec4s of any lane.
    int vec4_count;
    /// Whether the elements of a vec4 are adjacent. Otherwise those of adjacent lanes are.
    bool is_vectorizable;
} RowChunk;

typedef struct
{
    float4 vec4s[cached_vec4s];
} RowCache;

INLINE RowCache make_filled_cache(float value)
{
    RowCache cache;
#pragma unroll
    for (int vec4_index = 0; vec4_index < cached_vec4s; ++vec4_index)
    {
        cache.vec4s[vec4_index] = value;
    }
    return cache;
}

/// Counts the indices below `end` that are 2^bits apart, starting at `first`.
INLINE int count_indices_below(uint end, uint first, int bits)
{
    return first < end ? ((end - first - 1) >> bits) + 1 : 0;
}

INLINE RowChunk get_first_chunk(bool is_cached, const ReductionRows *rows, ReductionGroup group)
{
    const int bits = group.row_lane_bits;
    RowChunk  chunk;
    chunk.is_cached = is_cached;
    chunk.first     = rows->is_vectorizable ? 4 * group.row_lane : group.row_lane;
    chunk.count     = rows->is_vectorizable ? 4 * count_indices_below(group.length, chunk.first, bits + 2)
                                            : count_indices_below(group.length, chunk.first, bits);
    chunk.element_stride  = rows->is_vectorizable ? 1 : 1 << bits;
    chunk.vec4_stride     = 4 << bits;
    chunk.vec4_count      = is_cached ? count_indices_below(rows->length, 0, bits + 2) : 1;
    chunk.is_vectorizable = rows->is_vectorizable;
    return chunk;
}

/// A cached row has only one chunk.
INLINE RowChunk get_next_chunk(RowChunk chunk)
{
    chunk.first += chunk.vec4_stride;
    chunk.count = chunk.is_cached ? 0 : chunk.count - 4;
    return chunk;
}

#define FOR_EACH_CHUNK(first, chunk) \
    for (RowChunk chunk = first; chunk.count > 0; chunk = get_next_chunk(chunk))

#define FOR_EACH_VEC4(chunk, vec4_index)                                  \
    _Pragma("unroll") for (int vec4_index = 0; vec4_index < cached_vec4s; \
                           ++vec4_index) if (vec4_index == 0 || vec4_index < chunk.vec4_count)

/// A mask of the in-range elements of a vec4.
INLINE int4 get_valid_mask(RowChunk chunk, int vec4_index)
{
    return 4 * vec4_index + (int4)(0, 1, 2, 3) < chunk.count;
}

/// The offsets of a vec4's elements from the start of the row. They are unspecified for out-of-range
/// elements.
INLINE int4 compute_vec4_offsets(const StridedAxes *axes, RowChunk chunk, int vec4_index)
{
    const uint4 relative_indices =
        as_uint4(vec4_index * chunk.vec4_stride + (int4)(0, 1, 2, 3) * chunk.element_stride);
    if (chunk.is_cached || axes->rank == 1)
    {
        const uint stride = axes->strides[0];
        return as_int4(chunk.first * stride + relative_indices * stride);
    }
    const int4 indices = as_int4(chunk.first + relative_indices) & get_valid_mask(chunk, vec4_index);
    return (int4)(compute_offset(axes, indices.s0), compute_offset(axes, indices.s1),
                  compute_offset(axes, indices.s2), compute_offset(axes, indices.s3));
}

INLINE bool has_vectors(const global Element *row, const StridedAxes *axes, RowChunk chunk)
{
    return chunk.is_vectorizable && axes->rank == 1 && axes->strides[0] == 1 &&
           is_vector_aligned(storage_type, row);
}

/// Out-of-range elements load as 0.
INLINE RowCache load_chunk(const global Element *row, const StridedAxes *axes, RowChunk chunk)
{
    uint4    bits[cached_vec4s] = {(uint4)0};
    RowCache cache              = make_filled_cache(0.0f);
    if (has_vectors(row, axes, chunk))
    {
        FOR_EACH_VEC4(chunk, vec4_index)
        {
            bits[vec4_index] = get_valid_mask(chunk, vec4_index).s0
                                   ? fetch_vector(row + chunk.first + vec4_index * chunk.vec4_stride)
                                   : 0;
        }
        FOR_EACH_VEC4(chunk, vec4_index)
        {
            cache.vec4s[vec4_index] = unpack_bits(true, bits[vec4_index]);
        }
        return cache;
    }
    FOR_EACH_VEC4(chunk, vec4_index)
    {
        const int4 exists  = get_valid_mask(chunk, vec4_index);
        const int4 offsets = compute_vec4_offsets(axes, chunk, vec4_index);
        bits[vec4_index] =
            (uint4)(exists.s0 ? fetch1(row, offsets.s0) : 0, exists.s1 ? fetch1(row, offsets.s1) : 0,
                    exists.s2 ? fetch1(row, offsets.s2) : 0, exists.s3 ? fetch1(row, offsets.s3) : 0);
    }
    FOR_EACH_VEC4(chunk, vec4_index)
    {
        cache.vec4s[vec4_index] = unpack_bits(false, bits[vec4_index]);
    }
    return cache;
}

INLINE void store_if(bool exists, float value, global Element *row, int offset)
{
    if (exists)
    {
        store1(value, row, offset);
    }
}

INLINE void store_chunk(RowCache cache, global Element *row, const StridedAxes *axes, RowChunk chunk)
{
    if (has_vectors(row, axes, chunk))
    {
        FOR_EACH_VEC4(chunk, vec4_index)
        {
            if (get_valid_mask(chunk, vec4_index).s0)
            {
                store_aligned_as(storage_type, cache.vec4s[vec4_index],
                                 row + chunk.first + vec4_index * chunk.vec4_stride);
            }
        }
        return;
    }
    FOR_EACH_VEC4(chunk, vec4_index)
    {
        const int4 exists  = get_valid_mask(chunk, vec4_index);
        const int4 offsets = compute_vec4_offsets(axes, chunk, vec4_index);
        store_if(exists.s0, cache.vec4s[vec4_index].s0, row, offsets.s0);
        store_if(exists.s1, cache.vec4s[vec4_index].s1, row, offsets.s1);
        store_if(exists.s2, cache.vec4s[vec4_index].s2, row, offsets.s2);
        store_if(exists.s3, cache.vec4s[vec4_index].s3, row, offsets.s3);
    }
}
