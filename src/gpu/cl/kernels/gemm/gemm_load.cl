// Loads a work-item's chunks of the LHS and RHS into local memory. The LHS load is an implicit im2col. With
// HAS_VECTORS, the host has checked that all chunks are aligned vectors, and a K tile costs only a few
// additions besides its loads.
#include "src/gpu/cl/kernels/gemm/phases.cl"
#include "src/gpu/cl/kernels/gemm/tiling.cl"

#ifdef USES_TENSOR_TILE
#include "src/gpu/cl/kernels/gemm/tensor_tile.cl"
#else
#include "src/gpu/cl/kernels/gemm/simt_tile.cl"
#endif

enum
{
    /// A work-item's LHS chunks have the same K index, and are this many rows apart.
    lhs_row_step = group_size / (TILE_K / chunk_length),
    lhs_chunks   = (TILE_M + lhs_row_step - 1) / lhs_row_step,

    lhs_run = TILE_K / chunk_length < max_lhs_run ? TILE_K / chunk_length : max_lhs_run,
    /// Its RHS chunks have the same columns, and are this far apart along K.
    rhs_k_step = group_size / (TILE_N / chunk_length),
    rhs_chunks = (TILE_K + rhs_k_step - 1) / rhs_k_step,
    /// The offset that marks a tap in the padding.
    padding_offset = INT_MIN
};

#define FOR_EACH_CHUNK(side) _Pragma("unroll") for (int chunk = 0; chunk < side##_chunks; ++chunk)

/// The input window of one LHS row.
typedef struct __attribute__((aligned(16)))
{
    int image;
    int y;
    int x;
} Window;

INLINE Window compute_window(const LhsArguments *lhs_args, int row)
{
    Window window;
    window.x     = fast_divmod(&row, lhs_args->x.outputs) * lhs_args->x.stride + lhs_args->x.start;
    window.y     = fast_divmod(&row, lhs_args->y.outputs) * lhs_args->y.stride + lhs_args->y.start;
    window.image = compute_offset(&lhs_args->images, row);
    return window;
}

/// Adds a tap's offset along one axis to `*offset`, and returns whether the tap is inside the input.
INLINE bool add_tap_offset(const Im2colAxis *axis, int window, int tap, uint *offset)
{
    int position = window + tap * axis->dilation;
#ifdef HAS_INPUT_DILATION
    position = position < 0 ? position : fast_divide(position, axis->input_dilation);
#endif
    *offset += (uint)position * axis->input_stride;
    return (uint)position < (uint)axis->extent;
}

INLINE bool is_chunk_aligned(const global Element *start, int stride_bits)
{
    return ((size_t)start | (size_t)stride_bits * storage_size) % (chunk_length * storage_size) == 0;
}

/// The state of a work-item's LHS loads.
typedef struct
{
    const global Element *elements;
    ZeroPoints            zero_points;
    bool                  has_vectors;
    /// K indices from here on belong to another split or are out of range, and load as padding.
    int k_end;
    /// The position of the first chunk within a K tile.
    int row;
    int k;
    /// The current tap: the offset of its channel 0 for each chunk, and its K range.
    int taps[lhs_chunks];
    int tap_start;
    int tap_end;

    PendingChunk pending[lhs_chunks];
} LhsLoader;

/// Adjacent work-items follow whichever axis is contiguous.
INLINE LhsLoader make_lhs_loader(const LhsArguments *lhs_args, const global Element *elements,
                                 ZeroPoints zero_points, int k_end)
{
    const uint      id      = get_local_id(0);
    const bool      along_k = HAS_VECTORS | (lhs_args->channel_stride == 1);
    const LhsLoader lhs = {elements,
                           zero_points,
                           HAS_VECTORS | (along_k && is_chunk_aligned(elements, lhs_args->stride_bits)),
                           k_end,
                           (along_k ? id / lhs_run : id) % lhs_row_step,
                           chunk_length * (along_k ? id / (lhs_run * lhs_row_step) * lhs_run + id % lhs_run
                                                   : id / lhs_row_step)};
    return lhs;
}

/// A K tile may have fewer chunks than the work-group has work-items.
INLINE bool has_lhs_chunks(const LhsLoader *lhs)
{
    return (TILE_M >= lhs_row_step) | (lhs->row < TILE_M);
}

/// Advances to the tap that contains `k`.
ALWAYS_INLINE void advance_tap(const Phase *phase, const LhsArguments *lhs_args, const local Window *windows,
                               LhsLoader *lhs, int k)
{
    if (k < lhs->tap_end)
    {
        return;
    }
    if (k >= lhs->k_end)
    {
        lhs->tap_end = INT_MAX;
        FOR_EACH_CHUNK(lhs)
        {
            lhs->taps[chunk] = padding_offset;
        }
        return;
    }
    const Tap tap  = get_tap(phase, k);
    lhs->tap_start = k - tap.channel;
    lhs->tap_end   = min(lhs->tap_start + phase->channels.value, lhs->k_end);
    FOR_EACH_CHUNK(lhs)
    {
        const Window window    = windows[(lhs->row + chunk * lhs_row_step) % TILE_M];
        uint         offset    = window.image;
        const bool   is_inside = add_tap_offset(&lhs_args->y, window.y, tap.y, &offset) &
                                 add_tap_offset(&lhs_args->x, window.x, tap.x, &offset);
        lhs->taps[chunk]       = is_inside ? offset : padding_offset;
    }
}

/// Loads `count` channels of the current tap, starting at `k`.
INLINE Chunk gather_lhs(const LhsArguments *lhs_args, const LhsLoader *lhs, int chunk, int k, int count)
{
    const int offset = lhs->taps[chunk] + (uint)(k - lhs->tap_start) * lhs_args->channel_stride;
    return lhs->taps[chunk] != padding_offset
               ? gather_chunk(lhs->elements + offset, lhs_args->channel_stride, count, lhs->zero_points)
               : (Chunk)0;
}

#define LHS_ADDRESS(lhs, k_tile) get_lhs_address(k_tile, lhs->row + chunk * lhs_row_step, lhs->k)

/// Requires advance_tap() for the K index of the chunks.
ALWAYS_INLINE void load_lhs_tile(const Phase *phase, const LhsArguments *lhs_args,
                                 const local Window *windows, LhsLoader *lhs, int k_tile_begin,
                                 local AccType *k_tile)
{
    if (!has_lhs_chunks(lhs))
    {
        return;
    }
    const int  k             = k_tile_begin + lhs->k;
    const bool is_in_one_tap = HAS_VECTORS | (k + chunk_length <= lhs->tap_end);
    if (is_in_one_tap && lhs->has_vectors)
    {
        const global Element *channels = lhs->elements + (k - lhs->tap_start);
        FOR_EACH_CHUNK(lhs)
        {
            lhs->pending[chunk] = stage_vector(LHS_ADDRESS(lhs, k_tile), channels + lhs->taps[chunk],
                                               lhs->taps[chunk] != padding_offset, lhs->zero_points);
        }
        return;
    }

    Chunk chunks[lhs_chunks];
    FOR_EACH_CHUNK(lhs)
    {
        chunks[chunk] = is_in_one_tap ? gather_lhs(lhs_args, lhs, chunk, k, chunk_length) : (Chunk)0;
    }
    if (!is_in_one_tap)
    {
#pragma unroll
        for (int element = 0; element < chunk_length; ++element)
        {
            advance_tap(phase, lhs_args, windows, lhs, k + element);
            FOR_EACH_CHUNK(lhs)
            {
                chunks[chunk] =
                    shift_in_element(chunks[chunk], gather_lhs(lhs_args, lhs, chunk, k + element, 1));
            }
        }
    }
    FOR_EACH_CHUNK(lhs)
    {
        lhs->pending[chunk] = stage_chunk(LHS_ADDRESS(lhs, k_tile), chunks[chunk]);
    }
}

/// The state of a work-item's RHS loads.
typedef struct
{
    int k_end;
    /// The position of the first chunk within a K tile.
    int k;
    int column;
    /// The number of columns from `column` on. Out-of-range chunks load column 0, and their results are
    /// unused.
    int                   count;
    const global Element *elements;
    bool                  has_vectors;
    ZeroPoints            zero_points;

    PendingChunk pending[rhs_chunks];
} RhsLoader;

/// The caller sets `zero_points`.
INLINE RhsLoader make_rhs_loader(const GemmArguments *p, const RhsArguments *rhs_args,
                                 const global Element *elements, int first_column, int k_end)
{
    const uint id            = get_local_id(0);
    const bool along_columns = HAS_VECTORS | (rhs_args->column_stride == 1);
    RhsLoader  rhs    = {k_end, along_columns ? id / (TILE_N / chunk_length) : id % rhs_k_step,
                         chunk_length * (along_columns ? id % (TILE_N / chunk_length) : id / rhs_k_step)};
    const int  column = first_column + rhs.column < p->columns ? first_column + rhs.column : 0;
    rhs.count         = p->columns - column;
    rhs.elements      = elements + (along_columns ? column : column * rhs_args->column_stride);
    rhs.has_vectors   = HAS_VECTORS | (along_columns && rhs.count >= chunk_length &&
                                       is_chunk_aligned(elements, rhs_args->stride_bits));
    return rhs;
}

INLINE bool has_rhs_chunks(const RhsLoader *rhs)
{
    return (TILE_K >= rhs_k_step) | (rhs->k < TILE_K);
}

#define RHS_ADDRESS(rhs, k_tile) get_rhs_address(k_tile, rhs->k + chunk * rhs_k_step, rhs->column)

INLINE int get_rhs_offset(const Phase *phase, const RhsArguments *rhs_args, int k)
{
    const Tap tap = get_tap(phase, k);
    return (uint)tap.y * rhs_args->y_stride + (uint)tap.x * rhs_args->x_stride +
           tap.channel * rhs_args->channel_stride;
}

/// As get_rhs_offset(), for an RHS of aligned vectors. Its K axis has a constant stride, but a phase's does
/// not.
INLINE int get_rhs_vector_offset(const Phase *phase, const RhsArguments *rhs_args, int k)
{
#ifdef HAS_INPUT_DILATION
    return get_rhs_offset(phase, rhs_args, k);
#else
    return (uint)k * rhs_args->channel_stride;
#endif
}

ALWAYS_INLINE void load_rhs_tile(const Phase *phase, const RhsArguments *rhs_args, RhsLoader *rhs,
                                 int k_tile_begin, local AccType *k_tile)
{
    if (!has_rhs_chunks(rhs))
    {
        return;
    }
    const int first_k = k_tile_begin + rhs->k;
    if (rhs->has_vectors)
    {
        FOR_EACH_CHUNK(rhs)
        {
            const int k         = first_k + chunk * rhs_k_step;
            const int offset    = get_rhs_vector_offset(phase, rhs_args, k);
            rhs->pending[chunk] = stage_vector(RHS_ADDRESS(rhs, k_tile), rhs->elements + offset,
                                               k < rhs->k_end, rhs->zero_points);
        }
        return;
    }
    Chunk chunks[rhs_chunks];
    FOR_EACH_CHUNK(rhs)
    {
        const int k      = first_k + chunk * rhs_k_step;
        const int offset = get_rhs_offset(phase, rhs_args, k);
        chunks[chunk]    = gather_chunk(rhs->elements + offset, rhs_args->column_stride,
                                        k < rhs->k_end ? rhs->count : 0, rhs->zero_points);
    }
    FOR_EACH_CHUNK(rhs)
    {
        rhs->pending[chunk] = stage_chunk(RHS_ADDRESS(rhs, k_tile), chunks[chunk]);
    }
}

ALWAYS_INLINE void commit_chunks(const LhsLoader *lhs, const RhsLoader *rhs, local AccType *k_tile)
{
    if (has_lhs_chunks(lhs))
    {
        FOR_EACH_CHUNK(lhs)
        {
            commit_lhs_chunk(LHS_ADDRESS(lhs, k_tile), lhs->pending[chunk]);
        }
    }
    if (has_rhs_chunks(rhs))
    {
        FOR_EACH_CHUNK(rhs)
        {
            commit_rhs_chunk(RHS_ADDRESS(rhs, k_tile), rhs->pending[chunk]);
        }
    }
}
