// The GEMM kernel. A work-group accumulates an output tile over K tiles. It then passes the accumulators
// through local memory, where the K slices are summed and reordered for coalesced stores.
#include "src/gpu/cl/kernels/gemm/gemm_mainloop.cl"

enum
{
    pass_vec4s = pass_rows * TILE_N / 4,
    /// A work-item stores one vec4 of an epilogue pass per iteration.
    iteration_count = (pass_vec4s + group_size - 1) / group_size,
    /// With one iteration in total, the addends are loaded before the main loop.
    has_one_iteration = EPILOGUE_PASSES * iteration_count == 1
};

/// The state of an epilogue pass.
typedef struct
{
    local OutputRow *rows;
    local AccType   *scratch;
    int              first_column;
    int              columns;
    bool             is_vector;
    bool             along_columns;
} EpiloguePass;

/// Fills the table of output rows, with one work-item per row. An out-of-range row gets index -1.
ALWAYS_INLINE void fill_output_row(const EpilogueArguments *epilogue, int row, bool exists,
                                   local OutputRow *rows)
{
    if (get_local_id(0) < TILE_M)
    {
        OutputRow output_row  = locate_output_row(epilogue, row);
        output_row.index      = exists ? row : -1;
        rows[get_local_id(0)] = output_row;
    }
}

/// A vec4's row and column within the pass. Adjacent work-items follow the output's contiguous axis.
ALWAYS_INLINE int2 get_pass_position(EpiloguePass pass, int iteration)
{
    const uint id = get_local_id(0) % pass_vec4s;
    return pass.along_columns
               ? (int2)(id / (TILE_N / 4) + iteration * (group_size / (TILE_N / 4)), 4 * (id % (TILE_N / 4)))
               : (int2)(id % pass_rows, 4 * (id / pass_rows + iteration * (group_size / pass_rows)));
}

/// An out-of-range vector points at column 0, so that it can be loaded.
ALWAYS_INLINE OutputVec get_output_vec(EpiloguePass pass, int iteration)
{
    const int2 position   = get_pass_position(pass, iteration);
    const bool exists     = pass.first_column + position.y < pass.columns && get_local_id(0) < pass_vec4s;
    const int  column     = exists ? pass.first_column + position.y : 0;
    OutputVec  output_vec = {pass.rows[position.x], column, pass.is_vector ? 4 : pass.columns - column,
                             pass.is_vector};
    output_vec.row.index  = exists ? output_vec.row.index : -1;
    return output_vec;
}

/// Runs `unroll_count` iterations at a time. That and `pass.is_vector` are compile-time constants.
ALWAYS_INLINE void store_pass(const EpilogueArguments *epilogue, EpiloguePass pass, int unroll_count,
                              float4 first_addends, EPILOGUE_TENSORS OUTPUT_STAGE_PARAMETERS)
{
#pragma unroll 1
    for (int iteration = 0; iteration < iteration_count; iteration += unroll_count)
    {
        OutputVec output_vecs[max_output_vecs];
        float4    addends[max_output_vecs] = {first_addends};
#pragma unroll
        for (int index = 0; index < max_output_vecs; ++index)
        {
            output_vecs[index] = get_output_vec(pass, iteration + index % unroll_count);
        }
        load_addends(epilogue, output_vecs, has_one_iteration ? 0 : unroll_count, addends, PASS(addend),
                     PASS(residual));
#pragma unroll
        for (int index = 0; index < max_output_vecs; ++index)
        {
            if (index < unroll_count && output_vecs[index].row.index >= 0)
            {
                const int2 position = get_pass_position(pass, iteration + index);
                apply_output_stage(epilogue, output_vecs[index],
                                   reduce_k_slices(pass.scratch, position.x, position.y), addends[index],
                                   PASS(output) OUTPUT_STAGE_ARGUMENTS);
            }
        }
    }
}

ALWAYS_INLINE void store_partial(const GemmArguments *p, EpiloguePass pass, int split_index, TENSOR(partial))
{
    pass.along_columns = true;
#pragma unroll 1
    for (int iteration = 0; iteration < iteration_count; ++iteration)
    {
        const int2      position   = get_pass_position(pass, iteration);
        const OutputVec output_vec = get_output_vec(pass, iteration);
        if (output_vec.row.index >= 0)
        {
            const size_t vec4_index =
                get_partial_index(p, split_index, output_vec.row.index, output_vec.column);
            ELEMENTS(AccType4, partial)
            [vec4_index] = reduce_k_slices(pass.scratch, position.x, position.y);
        }
    }
}

INLINE bool has_vector_outputs(const EpilogueArguments *epilogue, EPILOGUE_TENSORS)
{
#ifdef STORAGE_INT8
    return false;
#else
    const size_t bits = (size_t)ELEMENTS(Element, addend) | (size_t)ELEMENTS(Element, residual) |
                        (size_t)ELEMENTS(Element, output);
    return (bits | (size_t)epilogue->stride_bits * storage_size) % (4 * storage_size) == 0;
#endif
}

kernel __attribute__((reqd_work_group_size(group_size, 1, 1))) void gemm(
    const GemmArguments p, const LhsArguments lhs_args, const RhsArguments rhs_args,
    const EpilogueArguments epilogue, TENSOR(lhs), TENSOR(rhs), EPILOGUE_TENSORS,
    TENSOR(partial) OUTPUT_STAGE_PARAMETERS)
{
    local AccType scratch[SCRATCH_WORDS] __attribute__((aligned(128)));

    int         batch_index  = get_group_id(0);
    const int   first_column = TILE_N * fast_divmod(&batch_index, p.column_tiles);
    uint        row_tile     = fast_divmod(&batch_index, p.row_tiles);
    const Phase phase        = extract_phase(&row_tile, &p, &lhs_args);
    const int   split_index  = get_group_id(1);
    const int   k_begin      = split_index * p.k_per_split;
    const int   k_end        = min(k_begin + p.k_per_split, phase.k_size);
    const int   id           = get_local_id(0);

    RhsLoader rhs = make_rhs_loader(
        &p, &rhs_args,
        ELEMENTS(Element, rhs) + (p.batch_count > 1 ? compute_offset(&rhs_args.batch_axes, batch_index) : 0),
        first_column, k_end);
    rhs.zero_points = WEIGHT_ZERO_POINTS(
        compute_offset(&epilogue.addend.rows, batch_index * p.rows) + p.columns - rhs.count, rhs.count);
    prefetch_rhs(&phase, &rhs_args, &rhs, k_begin, scratch);

    const PhaseRow phase_row = get_phase_row(&p, &lhs_args, &phase, TILE_M * row_tile + id);
    const int      row       = batch_index * p.rows + phase_row.index;
    if (id < TILE_M)
    {
        get_windows(scratch)[id] = compute_window(&lhs_args, row);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    LhsLoader lhs = make_lhs_loader(&lhs_args, ELEMENTS(Element, lhs), INPUT_ZERO_POINTS, k_end);
    prefetch_lhs(&phase, &lhs_args, &lhs, k_begin, scratch);

    // The output row table lies before the windows. A large tile fills it last, as its K tiles may use that
    // memory.
    EpiloguePass pass    = {(local OutputRow *)get_windows(scratch) - TILE_M,
                            scratch,
                            first_column,
                            p.columns,
                            false,
                            epilogue.output.column_stride == 1};
    float4       addends = 0;
    if (has_one_iteration)
    {
        fill_output_row(&epilogue, row, phase_row.exists, pass.rows);
        barrier(CLK_LOCAL_MEM_FENCE);
        const OutputVec output_vec = get_output_vec(pass, 0);
        load_addends(&epilogue, &output_vec, p.split_count == 1 && id < pass_vec4s, &addends, PASS(addend),
                     PASS(residual));
    }
    Accumulators accumulators;
    run_mainloop(&phase, &lhs_args, &rhs_args, &lhs, &rhs, k_begin, scratch, &accumulators);
    if (!has_one_iteration)
    {
        fill_output_row(&epilogue, row, phase_row.exists, pass.rows);
    }

#pragma unroll 1
    for (int pass_index = 0; pass_index < EPILOGUE_PASSES; ++pass_index, pass.rows += pass_rows)
    {
        spill_accumulators(&accumulators, get_register_block(id), pass_index, scratch);
        barrier(CLK_LOCAL_MEM_FENCE);
        if (p.split_count > 1)
        {
            store_partial(&p, pass, split_index, PASS(partial));
        }
        else if (has_vector_outputs(&epilogue, PASS(addend), PASS(residual), PASS(output)))
        {
            const EpiloguePass vector_pass = {pass.rows, scratch, first_column, p.columns, true, true};
            store_pass(&epilogue, vector_pass,
                       iteration_count < max_output_vecs ? iteration_count : max_output_vecs, addends,
                       PASS(addend), PASS(residual), PASS(output) OUTPUT_STAGE_ARGUMENTS);
        }
        else
        {
            store_pass(&epilogue, pass, 1, addends, PASS(addend), PASS(residual),
                       PASS(output) OUTPUT_STAGE_ARGUMENTS);
        }
#if EPILOGUE_PASSES > 1
        barrier(CLK_LOCAL_MEM_FENCE);
#endif
    }
}
