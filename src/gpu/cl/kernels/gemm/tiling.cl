// The tile geometry of the GEMM kernel. operators/gemm/Tiling.h documents the build options.
#include "src/gpu/cl/kernels/gemm/gemm_epilogue.cl"

enum
{
    blocks_m = TILE_M / MR,
    blocks_n = TILE_N / NR,
    slice_k  = TILE_K / K_SLICES,

    /// The accumulators are spilled to local memory as [K_SLICES, pass_rows, TILE_N]. The padding avoids bank
    /// conflicts.
    pass_rows   = TILE_M / EPILOGUE_PASSES,
    spill_pitch = TILE_N + SPILL_PADDING
};

/// A work-item's register block within the tile, and its slice of each K tile.
typedef struct
{
    int m;
    int n;
    int slice;
} RegisterBlock;

ALWAYS_INLINE local AccType *get_spill_row(local AccType *scratch, int slice, int row)
{
    return scratch + (slice * pass_rows + row) * spill_pitch;
}
