// The tensor core instructions of NVIDIA compute capability 8 and later. This is the only PTX. Without
// HAS_TENSOR_CORES they are emulated, so that the tile that uses them can be tested on any device.
//
// The 32 lanes of a warp multiply 16x16 FP16 fragments together. Of each 16x8 half of the result, a lane
// holds two columns from 2 * (lane % 4) on, in rows lane / 4 and lane / 4 + 8.
#include "src/gpu/cl/kernels/common/common.cl"

ALWAYS_INLINE local float *get_lhs_address(local float *k_tile, int row, int k);
ALWAYS_INLINE local float *get_rhs_address(local float *k_tile, int k, int column);

#ifdef HAS_TENSOR_CORES
typedef uint4 Fragment;

#define LOAD_FRAGMENT(suffix, src)                                                            \
    uint a, b, c, d;                                                                          \
    asm volatile("ldmatrix.sync.aligned.m8n8.x4" suffix ".shared.b16 {%0, %1, %2, %3}, [%4];" \
                 : "=r"(a), "=r"(b), "=r"(c), "=r"(d)                                         \
                 : "r"((uint)(size_t)(src))                                                   \
                 : "memory");                                                                 \
    return (uint4)(a, b, c, d)

ALWAYS_INLINE Fragment load_lhs_fragment(local float *k_tile, int row, int k, int lane)
{
    LOAD_FRAGMENT("", get_lhs_address(k_tile, row + lane % 16, k + lane / 16 * 8));
}

ALWAYS_INLINE Fragment load_rhs_fragment(local float *k_tile, int k, int column, int lane)
{
    LOAD_FRAGMENT(".trans", get_rhs_address(k_tile, k + lane % 16, column + lane / 16 * 8));
}

/// Multiplies by the first (`n_half` 0) or the second eight columns of `rhs`.
INLINE float4 multiply_add(Fragment lhs, Fragment rhs, int n_half, float4 accumulators)
{
    float a = accumulators.s0;
    float b = accumulators.s1;
    float c = accumulators.s2;
    float d = accumulators.s3;
    asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, "
        "{%0, %1, %2, %3};"
        : "+f"(a), "+f"(b), "+f"(c), "+f"(d)
        : "r"(lhs.s0), "r"(lhs.s1), "r"(lhs.s2), "r"(lhs.s3), "r"(n_half == 0 ? rhs.s0 : rhs.s2),
          "r"(n_half == 0 ? rhs.s1 : rhs.s3));
    return (float4)(a, b, c, d);
}

/// Starts an asynchronous copy of 16 aligned bytes, or of zeros unless `is_valid`.
ALWAYS_INLINE void start_copy(local float *dst, const global half *src, bool is_valid)
{
    asm volatile("cp.async.cg.shared.global.L2::128B [%0], [%1], 16, %2;" ::"r"((uint)(size_t)dst),
                 "l"((ulong)src), "r"(is_valid ? 16 : 0)
                 : "memory");
}

/// Commits a K tile's copies, and waits for the K tile that is multiplied next.
INLINE void wait_for_k_tile(void)
{
    asm volatile("cp.async.commit_group;\ncp.async.wait_group %0;" ::"n"(STAGES - 2) : "memory");
}

INLINE void wait_for_all_k_tiles(void)
{
    asm volatile("cp.async.wait_all;" ::: "memory");
}
#else
/// The two LHS rows, or the two RHS columns of each half, that a lane's accumulators need.
typedef struct
{
    float vectors[4][16];
} Fragment;

OUT_OF_LINE Fragment load_lhs_fragment(local float *k_tile, int row, int k, int lane)
{
    Fragment fragment;
    for (int index = 0; index < 2 * 16; ++index)
    {
        const int          k_offset = index % 16;
        const local float *chunk =
            get_lhs_address(k_tile, row + lane / 4 + index / 16 * 8, k + k_offset / 8 * 8);
        fragment.vectors[index / 16][k_offset] = vload_half(k_offset % 8, (const local half *)chunk);
    }
    return fragment;
}

OUT_OF_LINE Fragment load_rhs_fragment(local float *k_tile, int k, int column, int lane)
{
    Fragment fragment;
    for (int index = 0; index < 4 * 16; ++index)
    {
        const int          vector_index = index / 16;
        const local float *chunk = get_rhs_address(k_tile, k + index % 16, column + vector_index / 2 * 8);
        fragment.vectors[vector_index][index % 16] =
            vload_half(2 * (lane % 4) + vector_index % 2, (const local half *)chunk);
    }
    return fragment;
}

OUT_OF_LINE float4 multiply_add(Fragment lhs, Fragment rhs, int n_half, float4 accumulators)
{
    for (int k_offset = 0; k_offset < 16; ++k_offset)
    {
        const float2 rows = (float2)(lhs.vectors[0][k_offset], lhs.vectors[1][k_offset]);
        const float2 columns =
            (float2)(rhs.vectors[2 * n_half][k_offset], rhs.vectors[2 * n_half + 1][k_offset]);
        accumulators += rows.s0011 * columns.s0101;
    }
    return accumulators;
}

ALWAYS_INLINE void start_copy(local float *dst, const global half *src, bool is_valid)
{
    *(local uint4 *)dst = is_valid ? *(const global uint4 *)src : (uint4)0;
}

INLINE void wait_for_k_tile(void) {}

INLINE void wait_for_all_k_tiles(void) {}
#endif
