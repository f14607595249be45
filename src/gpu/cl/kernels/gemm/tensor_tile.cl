// The FP16 tensor core micro-kernel: each warp keeps an MR x NR block of accumulators. simt_tile.cl documents
// the interface.
#include "src/gpu/cl/kernels/gemm/tensor_cores.cl"
#include "src/gpu/cl/kernels/gemm/tiling.cl"

enum
{
    is_asynchronous = 1,
    max_lhs_run     = 8,
    chunk_length    = 8,
    warp_size       = 32,
    group_size      = blocks_m * blocks_n * K_SLICES * warp_size,
    lhs_words       = TILE_M * TILE_K / 2,
    k_tile_words    = lhs_words + TILE_K * TILE_N / 2,
    fragments_m     = MR / 16,
    fragments_n     = NR / 16
};

/// Raw FP16 bits.
typedef ushort8 Chunk;
/// Unused: no chunk is pending in registers.
typedef int PendingChunk;

typedef struct
{
    float4 vec4s[fragments_m][2 * fragments_n];
} Accumulators;

#define GATHER_LANE(lane) (lane < count ? ((const global ushort *)src)[lane * stride] : 0)

INLINE Chunk gather_chunk(const global Element *src, int stride, int count, ZeroPoints zero_points)
{
    return (Chunk)(GATHER_LANE(0), GATHER_LANE(1), GATHER_LANE(2), GATHER_LANE(3), GATHER_LANE(4),
                   GATHER_LANE(5), GATHER_LANE(6), GATHER_LANE(7));
}

INLINE Chunk shift_in_element(Chunk chunk, Chunk next)
{
    return (Chunk)(chunk.s1234, chunk.s567, next.s0);
}

/// Permutes the chunks of a row, so that the same chunk of eight rows covers all the banks.
INLINE int get_swizzled_offset(int row, int column, int row_length)
{
    const uint chunk_count = row_length / chunk_length;
    const uint xor_mask    = chunk_count < 8 ? row / (8 / chunk_count) % chunk_count : row % 8U;
    return 4 * (row * chunk_count + ((uint)column / chunk_length ^ xor_mask));
}

ALWAYS_INLINE local AccType *get_lhs_address(local AccType *k_tile, int row, int k)
{
    return k_tile + get_swizzled_offset(row, k, TILE_K);
}

ALWAYS_INLINE local AccType *get_rhs_address(local AccType *k_tile, int k, int column)
{
    return k_tile + lhs_words + get_swizzled_offset(k, column, TILE_N);
}

ALWAYS_INLINE PendingChunk stage_chunk(local AccType *dst, Chunk chunk)
{
    *(local uint4 *)dst = as_uint4(chunk);
    return 0;
}

ALWAYS_INLINE PendingChunk stage_vector(local AccType *dst, const global Element *src, bool is_valid,
                                        ZeroPoints zero_points)
{
    start_copy(dst, src, is_valid);
    return 0;
}

ALWAYS_INLINE void commit_lhs_chunk(local AccType *dst, PendingChunk chunk) {}

ALWAYS_INLINE void commit_rhs_chunk(local AccType *dst, PendingChunk chunk) {}

INLINE RegisterBlock get_register_block(int id)
{
    const int           warp  = id / warp_size;
    const RegisterBlock block = {warp / blocks_n % blocks_m, warp % blocks_n, warp / (blocks_m * blocks_n)};
    return block;
}

INLINE int get_block_row(RegisterBlock block, int fragment)
{
    return 16 * (fragment * blocks_m + block.m);
}

INLINE int get_block_column(RegisterBlock block, int fragment)
{
    return 16 * (fragment * blocks_n + block.n);
}

INLINE void clear_accumulators(Accumulators *accumulators)
{
#pragma unroll
    for (int index = 0; index < 2 * fragments_m * fragments_n; ++index)
    {
        accumulators->vec4s[index % fragments_m][index / fragments_m] = 0;
    }
}

ALWAYS_INLINE void multiply_k_tile(Accumulators *accumulators, RegisterBlock block, local AccType *k_tile)
{
    const int lane = get_local_id(0) % warp_size;
#pragma unroll
    for (int k_offset = 0; k_offset < slice_k; k_offset += 16)
    {
        const int k = block.slice * slice_k + k_offset;
        Fragment  lhs[fragments_m];
        Fragment  rhs[fragments_n];
#pragma unroll
        for (int m = 0; m < fragments_m; ++m)
        {
            lhs[m] = load_lhs_fragment(k_tile, get_block_row(block, m), k, lane);
        }
#pragma unroll
        for (int n = 0; n < fragments_n; ++n)
        {
            rhs[n] = load_rhs_fragment(k_tile, k, get_block_column(block, n), lane);
        }
#pragma unroll
        for (int index = 0; index < 2 * fragments_m * fragments_n; ++index)
        {
            const int m               = index % fragments_m;
            const int n               = index / fragments_m;
            accumulators->vec4s[m][n] = multiply_add(lhs[m], rhs[n / 2], n % 2, accumulators->vec4s[m][n]);
        }
    }
}

ALWAYS_INLINE void spill_accumulators(const Accumulators *accumulators, RegisterBlock block, int pass,
                                      local AccType *scratch)
{
    const int lane = get_local_id(0) % warp_size;
#pragma unroll
    for (int m = 0; m < fragments_m; ++m)
    {
        if (m / (fragments_m / EPILOGUE_PASSES) == pass)
        {
            const int      row = get_block_row(block, m % (fragments_m / EPILOGUE_PASSES)) + lane / 4;
            local AccType *dst = get_spill_row(scratch, block.slice, row) + 2 * (lane % 4);
#pragma unroll
            for (int n = 0; n < 2 * fragments_n; ++n)
            {
                const int column                = get_block_column(block, n / 2) + n % 2 * 8;
                *(local float2 *)(dst + column) = accumulators->vec4s[m][n].lo;
                *(local float2 *)(dst + 8 * spill_pitch + column) = accumulators->vec4s[m][n].hi;
            }
        }
    }
}
