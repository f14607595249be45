// The portable SIMT micro-kernel: each work-item keeps an MR x NR block of accumulators in registers.
//
// A tile implementation defines the layout of K tiles in local memory, how chunks are stored there, how a K
// tile is multiplied, and how the accumulators are spilled. A chunk is a few adjacent elements along K of the
// LHS, or along the columns of the RHS.
#include "src/gpu/cl/kernels/gemm/tiling.cl"

enum
{
    /// Whether chunks are copied asynchronously, bypassing the registers.
    is_asynchronous = 0,
    /// The maximum number of adjacent work-items that load chunks of one LHS row. More would cause bank
    /// conflicts in the transposition.
    max_lhs_run  = 4,
    chunk_length = 4,
    group_size   = blocks_m * blocks_n * K_SLICES,
    /// The LHS is stored transposed. The padding avoids bank conflicts.
    lhs_pitch    = TILE_M + 4,
    lhs_words    = TILE_K * lhs_pitch,
    rhs_pitch    = TILE_N + 4,
    k_tile_words = lhs_words + TILE_K * rhs_pitch
};

typedef AccType4 Chunk;
/// A loaded chunk, which stays in registers while the previous K tile is multiplied.
typedef AccType4 PendingChunk;

typedef struct
{
    AccType4 vec4s[MR][NR / 4];
} Accumulators;

/// Loads the first `count` elements of a chunk, which are `stride` apart.
INLINE Chunk gather_chunk(const global Element *src, int stride, int count, ZeroPoints zero_points)
{
    return to_acc_type(gather4_as(storage_type, src, stride, count), zero_points);
}

/// Shifts out the first element of `chunk`, and appends the first of `next`.
INLINE Chunk shift_in_element(Chunk chunk, Chunk next)
{
    return (AccType4)(chunk.s123, next.s0);
}

ALWAYS_INLINE local AccType *get_lhs_address(local AccType *k_tile, int row, int k)
{
    return k_tile + k * lhs_pitch + row;
}

ALWAYS_INLINE local AccType *get_rhs_address(local AccType *k_tile, int k, int column)
{
    return k_tile + lhs_words + k * rhs_pitch + column;
}

ALWAYS_INLINE PendingChunk stage_chunk(local AccType *dst, Chunk chunk)
{
    return chunk;
}

/// Starts to load an aligned chunk, or zeros unless `is_valid`.
ALWAYS_INLINE PendingChunk stage_vector(local AccType *dst, const global Element *src, bool is_valid,
                                        ZeroPoints zero_points)
{
    return is_valid ? to_acc_type(load_aligned_as(storage_type, src), zero_points) : (AccType4)0;
}

ALWAYS_INLINE void commit_lhs_chunk(local AccType *dst, PendingChunk chunk)
{
    dst[0]             = chunk.s0;
    dst[lhs_pitch]     = chunk.s1;
    dst[2 * lhs_pitch] = chunk.s2;
    dst[3 * lhs_pitch] = chunk.s3;
}

ALWAYS_INLINE void commit_rhs_chunk(local AccType *dst, PendingChunk chunk)
{
    *(local AccType4 *)dst = chunk;
}

/// Only an asynchronous tile needs these.
INLINE void wait_for_k_tile(void) {}

INLINE void wait_for_all_k_tiles(void) {}

/// Adjacent work-items alternate between rows and columns, so that each local memory read serves a pair.
INLINE RegisterBlock get_register_block(int id)
{
    const int           pair  = id / 2 % (blocks_m / 2 * blocks_n);
    const RegisterBlock block = {pair / blocks_n * 2 + id % 2, pair % blocks_n, id / (blocks_m * blocks_n)};
    return block;
}

/// A block's vec4s are interleaved over the tile, so that adjacent work-items read adjacent vectors.
INLINE int get_block_row(RegisterBlock block, int row)
{
    return 4 * (row / 4 * blocks_m + block.m) + row % 4;
}

INLINE int get_block_column(RegisterBlock block, int vec4_index)
{
    return 4 * (vec4_index * blocks_n + block.n);
}

INLINE void clear_accumulators(Accumulators *accumulators)
{
#pragma unroll
    for (int index = 0; index < MR * NR / 4; ++index)
    {
        accumulators->vec4s[index % MR][index / MR] = 0;
    }
}

ALWAYS_INLINE void multiply_k_tile(Accumulators *accumulators, RegisterBlock block, local AccType *k_tile)
{
#pragma unroll
    for (int k_offset = 0; k_offset < slice_k; ++k_offset)
    {
        const int k = block.slice * slice_k + k_offset;
        AccType4  rhs[NR / 4];
#pragma unroll
        for (int vec4_index = 0; vec4_index < NR / 4; ++vec4_index)
        {
            rhs[vec4_index] =
                *(const local AccType4 *)get_rhs_address(k_tile, k, get_block_column(block, vec4_index));
        }
#pragma unroll
        for (int row = 0; row < MR; row += 4)
        {
            const AccType4 lhs =
                *(const local AccType4 *)get_lhs_address(k_tile, get_block_row(block, row), k);
#pragma unroll
            for (int vec4_index = 0; vec4_index < NR / 4; ++vec4_index)
            {
                accumulators->vec4s[row][vec4_index] += lhs.s0 * rhs[vec4_index];
                accumulators->vec4s[row + 1][vec4_index] += lhs.s1 * rhs[vec4_index];
                accumulators->vec4s[row + 2][vec4_index] += lhs.s2 * rhs[vec4_index];
                accumulators->vec4s[row + 3][vec4_index] += lhs.s3 * rhs[vec4_index];
            }
        }
    }
}

ALWAYS_INLINE void spill_accumulators(const Accumulators *accumulators, RegisterBlock block, int pass,
                                      local AccType *scratch)
{
#pragma unroll
    for (int row = 0; row < MR; ++row)
    {
        if (row / (MR / EPILOGUE_PASSES) == pass)
        {
            local AccType *dst =
                get_spill_row(scratch, block.slice, get_block_row(block, row % (MR / EPILOGUE_PASSES)));
#pragma unroll
            for (int vec4_index = 0; vec4_index < NR / 4; ++vec4_index)
            {
                *(local AccType4 *)(dst + get_block_column(block, vec4_index)) =
                    accumulators->vec4s[row][vec4_index];
            }
        }
    }
}
