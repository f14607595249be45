#include "src/gpu/cl/kernels/gemm/gemm_epilogue.cl"

/// Sums the split-K partial results in a fixed order. A work-item computes four columns of one row.
kernel void split_k_reduce(const GemmArguments p, const FastDivisor row_vec4s,
                           const EpilogueArguments epilogue, EPILOGUE_TENSORS,
                           TENSOR(partial) OUTPUT_STAGE_PARAMETERS)
{
    if (get_global_id(0) >= p.batch_count * p.rows * row_vec4s.value)
    {
        return;
    }
    int             row        = get_global_id(0);
    const int       column     = 4 * fast_divmod(&row, row_vec4s);
    const OutputVec output_vec = {locate_output_row(&epilogue, row), column, p.columns - column, false};
    float4          addends    = 0;
    load_addends(&epilogue, &output_vec, 1, &addends, PASS(addend), PASS(residual));
    AccType4 accumulators = 0;
#pragma unroll 8
    for (int split_index = 0; split_index < p.split_count; ++split_index)
    {
        accumulators += ELEMENTS(AccType4, partial)[get_partial_index(&p, split_index, row, column)];
    }
    apply_output_stage(&epilogue, output_vec, accumulators, addends, PASS(output) OUTPUT_STAGE_ARGUMENTS);
}
