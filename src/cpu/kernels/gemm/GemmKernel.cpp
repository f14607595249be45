#include "src/cpu/kernels/gemm/GemmKernel.h"

#include "src/cpu/kernels/gemm/MicroKernel-inl.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE
{
namespace
{
template <typename Rhs>
struct F32Mac : MacPolicy<float, Rhs>
{
    static HWY_INLINE Vector multiply_add(const float *lhs, Vector rhs, Vector accumulator)
    {
        return hn::MulAdd(splat(*lhs), rhs, accumulator);
    }
};

void activate_outputs(const MicroKernelArgs<float> &args)
{
    const Index stride             = args.rows > 1 ? args.output[1] - args.output[0] : args.output_stride;
    bool        has_uniform_stride = args.repeats == 1 || args.output_stride == args.rows * stride;
    for (Index row = 2; row < args.rows; ++row)
    {
        has_uniform_stride = has_uniform_stride && args.output[row] == args.output[0] + row * stride;
    }
    for (Index row = 0; row < (has_uniform_stride ? 1 : args.rows); ++row)
    {
        apply_activation_to_rows(args.activation->second_pass, args.output[row],
                                 args.repeats * (has_uniform_stride ? args.rows : 1), args.columns,
                                 has_uniform_stride ? stride : args.output_stride);
    }
}
} // namespace

GemmConfig get_gemm_config()
{
    return {lanes, gemm_nr, TIDEPOOL_FAST_TARGET};
}

void pack_rows(const float *src, Index row_stride, Index rows, Index columns, float *panels, Index first_row,
               Index kc)
{
    // Rows of a large matrix are on different pages, which the hardware prefetcher does not cross.
    constexpr Index prefetch_distance = 8;
    const Index     full_columns      = columns / gemm_nr * gemm_nr;
    const Index     last_width        = round_up(columns - full_columns, lanes);
    for (Index row = first_row; row < first_row + rows; ++row, src += row_stride)
    {
        for (Index column = 0; column < full_columns; column += gemm_nr)
        {
            TIDEPOOL_UNROLL
            for (Index lane = 0; lane < gemm_nr; lane += lanes)
            {
                if (lane % cache_line_floats == 0)
                {
                    __builtin_prefetch(src + prefetch_distance * row_stride + column + lane);
                }
                store(load(src + column + lane), panels + column * kc + row * gemm_nr + lane);
            }
        }
        float *const last_panel = panels + full_columns * kc + row * last_width;
        for_each_vector(columns - full_columns, [&](Index lane, auto access) HWY_ATTR
                        { store(access.load(src + full_columns + lane), last_panel + lane); });
    }
}

void run_gemm_kernel(const MicroKernelArgs<float> &args)
{
    if (args.type == GemmType::F32)
    {
        run_micro_kernels<F32Mac<float>>(args);
    }
    else if (args.type == GemmType::F32xF16)
    {
        run_micro_kernels<F32Mac<half>>(args);
    }
    else
    {
        cpu::run_bf16_gemm_kernel(args);
    }
    if (args.activation->second_pass.enabled())
    {
        activate_outputs(args);
    }
}
} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

TIDEPOOL_EXPORT_KERNEL(GemmConfig, get_gemm_config, (), ());
TIDEPOOL_EXPORT_KERNEL(void, pack_rows,
                       (const float *src, Index row_stride, Index rows, Index columns, float *panels,
                        Index first_row, Index kc),
                       (src, row_stride, rows, columns, panels, first_row, kc));
TIDEPOOL_EXPORT_KERNEL(void, run_gemm_kernel, (const MicroKernelArgs<float> &args), (args));
