// The GEMM main loop. A kernel calls prefetch_rhs(), fills in its rows' windows, passes a barrier, and calls
// prefetch_lhs() and then run_mainloop(). Work between those calls overlaps the first loads.
#include "src/gpu/cl/kernels/gemm/gemm_load.cl"

enum
{
    /// The number of K tiles that are requested before the first is multiplied.
    prefetched_tiles = STAGES - 1
};

// Static assertions on the scratch size that the host has computed. Each work-item handles at most one row,
// and a SIMT tile has only one K tile pending.
typedef char assert_k_tiles_fit[STAGES * k_tile_words <= SCRATCH_WORDS ? 1 : -1];
typedef char assert_spill_fits[K_SLICES * pass_rows * spill_pitch + 2 * 4 * TILE_M <= SCRATCH_WORDS ? 1 : -1];
typedef char assert_group_size[(TILE_M <= group_size) & (is_asynchronous | (STAGES == 2)) ? 1 : -1];

/// The windows are at the end of `scratch`. With a single tap only prefetch_lhs() reads them, so the last
/// stage may overlap them.
ALWAYS_INLINE local Window *get_windows(local AccType *scratch)
{
    return (local Window *)(scratch + SCRATCH_WORDS) - TILE_M;
}

ALWAYS_INLINE void prefetch_rhs(const Phase *phase, const RhsArguments *rhs_args, RhsLoader *rhs, int k_begin,
                                local AccType *scratch)
{
#pragma unroll 1
    for (int stage = 0; stage < prefetched_tiles; ++stage)
    {
        load_rhs_tile(phase, rhs_args, rhs, k_begin + stage * TILE_K, scratch + stage * k_tile_words);
    }
}

ALWAYS_INLINE void prefetch_lhs(const Phase *phase, const LhsArguments *lhs_args, LhsLoader *lhs, int k_begin,
                                local AccType *scratch)
{
#pragma unroll 1
    for (int stage = 0; stage < prefetched_tiles; ++stage)
    {
        if (stage > 0)
        {
            wait_for_k_tile();
        }
        advance_tap(phase, lhs_args, get_windows(scratch), lhs, k_begin + stage * TILE_K + lhs->k);
        load_lhs_tile(phase, lhs_args, get_windows(scratch), lhs, k_begin + stage * TILE_K,
                      scratch + stage * k_tile_words);
    }
}

/// All work-items of the work-group must call this. `scratch` is free afterwards.
ALWAYS_INLINE void run_mainloop(const Phase *phase, const LhsArguments *lhs_args,
                                const RhsArguments *rhs_args, LhsLoader *lhs, RhsLoader *rhs, int k_begin,
                                local AccType *scratch, Accumulators *accumulators)
{
    const RegisterBlock block = get_register_block(get_local_id(0));
    clear_accumulators(accumulators);

    // Each iteration requests a K tile, and multiplies an earlier one while that loads. Asynchronous copies
    // are issued even past the end, as without a branch the compiler can interleave them with the
    // multiply-adds.
    const bool always_loads = is_asynchronous & HAS_VECTORS;
    int        read_offset  = 0;
    int        write_offset = prefetched_tiles * k_tile_words;
    for (int k = k_begin + prefetched_tiles * TILE_K; k < lhs->k_end + prefetched_tiles * TILE_K; k += TILE_K)
    {
        commit_chunks(lhs, rhs, scratch + read_offset);
        wait_for_k_tile();
        barrier(CLK_LOCAL_MEM_FENCE);
        if (always_loads | (k < lhs->k_end))
        {
            advance_tap(phase, lhs_args, get_windows(scratch), lhs, k + lhs->k);
            load_lhs_tile(phase, lhs_args, get_windows(scratch), lhs, k, scratch + write_offset);
            load_rhs_tile(phase, rhs_args, rhs, k, scratch + write_offset);
        }
        multiply_k_tile(accumulators, block, scratch + read_offset);
        write_offset = read_offset;
        read_offset  = read_offset == prefetched_tiles * k_tile_words ? 0 : read_offset + k_tile_words;
    }
    wait_for_all_k_tiles();
    barrier(CLK_LOCAL_MEM_FENCE);
}

/// Sums the K slices for four columns of one row of an epilogue pass.
ALWAYS_INLINE AccType4 reduce_k_slices(local AccType *scratch, int row, int column)
{
    AccType4 sum = *(const local AccType4 *)(get_spill_row(scratch, 0, row) + column);
#pragma unroll
    for (int slice = 1; slice < K_SLICES; ++slice)
    {
        sum += *(const local AccType4 *)(get_spill_row(scratch, slice, row) + column);
    }
    return sum;
}
