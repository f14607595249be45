// A fused group of elementwise operators only. Each operation occurs once and is a compile-time constant, so
// even the long ones are inlined.
#define OUT_OF_LINE INLINE
#include "src/gpu/cl/kernels/fusion/fused_epilogue.cl"

kernel void fused_elementwise(const int run_count, const FastDivisor row_runs,
                              const int columns FUSION_PARAMETERS)
{
    if (get_global_id(0) < run_count)
    {
        int       row    = get_global_id(0);
        const int column = 4 * fast_divmod(&row, row_runs);
        run_fused_epilogue(0.0f, row, column, columns - column FUSION_ARGUMENTS);
    }
}
