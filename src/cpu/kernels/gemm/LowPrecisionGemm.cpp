// The multiply-accumulate policies of the GEMM micro-kernel for types that pack several K values into 32
// bits.
#include "src/cpu/kernels/gemm/GemmKernel.h"

#include "src/cpu/kernels/common/DotIntrinsics-inl.h"
#include "src/cpu/kernels/gemm/MicroKernel-inl.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE
{
namespace
{
struct Int16Mac : MacPolicy<KGroup>
{
#if HWY_ARCH_ARM_A64
    static HWY_INLINE IntVector load_rhs(const KGroup *src) { return deinterleave_int16(load(src)); }
#endif

    static HWY_INLINE IntVector multiply_add(const KGroup *lhs, IntVector rhs, IntVector accumulator)
    {
#if HWY_ARCH_ARM_A64
        return dot_deinterleaved_int16(lhs, rhs, accumulator);
#else
        return dot_int16(hn::Set(integer_tag, *lhs), rhs, accumulator);
#endif
    }
};

#if TIDEPOOL_FAST_TARGET
struct Int8DotMac : MacPolicy<KGroup>
{
    static HWY_INLINE IntVector multiply_add(const KGroup *lhs, IntVector rhs, IntVector accumulator)
    {
        return dot_int8(lhs, rhs, accumulator);
    }
};
#endif

#if HWY_ARCH_ARM_A64 || (HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3)
struct Bf16Mac : MacPolicy<float>
{
    static HWY_INLINE Vector multiply_add(const float *lhs, Vector rhs, Vector accumulator)
    {
        return dot_bf16(lhs, rhs, accumulator);
    }
};
#endif

#if HWY_ARCH_ARM_A64
struct Int8MmlaMac : Int8DotMac
{
    static constexpr bool has_mmla = true;

    /// Returns the number of K groups consumed.
    template <int Rows, int Vectors>
    static HWY_INLINE Index accumulate_mmla(IntVector (&accumulators)[Rows][Vectors],
                                            const PerRow<const KGroup *> &lhs, Index k_begin, Index length,
                                            const KGroup *panel)
    {
        transpose_accumulators(accumulators);
        for (Index index = k_begin; index + 1 < k_begin + length; index += 2, panel += 2 * Vectors * lanes)
        {
            const hn::Half<IntegerTag> half;
            IntVector                  rows[Rows / 2];
            TIDEPOOL_UNROLL
            for (int pair = 0; pair < Rows / 2; ++pair)
            {
                rows[pair] = hn::Combine(integer_tag, hn::LoadU(half, lhs[2 * pair + 1] + index),
                                         hn::LoadU(half, lhs[2 * pair] + index));
            }
            TIDEPOOL_UNROLL
            for (int vector = 0; vector < Vectors; ++vector)
            {
                const IntVector first_group  = load(panel + vector * lanes);
                const IntVector second_group = load(panel + (Vectors + vector) * lanes);
                const IntVector columns[]    = {hn::InterleaveLower(integer_tag, first_group, second_group),
                                                hn::InterleaveUpper(integer_tag, first_group, second_group)};
                TIDEPOOL_UNROLL
                for (int row = 0; row < Rows; ++row)
                {
                    accumulators[row][vector] =
                        mmla_int8(rows[row / 2], columns[row % 2], accumulators[row][vector]);
                }
            }
        }
        transpose_accumulators(accumulators);
        return length / 2 * 2;
    }

    /// Converts between two rows of four accumulators and two 2x2 matrices.
    template <int Rows, int Vectors>
    static HWY_INLINE void transpose_accumulators(IntVector (&accumulators)[Rows][Vectors])
    {
        TIDEPOOL_UNROLL
        for (int index = 0; index < Rows / 2 * Vectors; ++index)
        {
            const int row = index / Vectors * 2;
            swap_inner_64bit(accumulators[row][index % Vectors], accumulators[row + 1][index % Vectors]);
        }
    }
};
#endif
} // namespace

void run_bf16_gemm_kernel([[maybe_unused]] const MicroKernelArgs<float> &args)
{
#if HWY_ARCH_ARM_A64 || (HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3)
    run_micro_kernels<Bf16Mac>(args);
#endif
}

void run_integer_gemm_kernel(const MicroKernelArgs<KGroup> &args)
{
    switch (args.type)
    {
#if HWY_ARCH_ARM_A64
        case GemmType::Int8Mmla:
            return run_micro_kernels<Int8MmlaMac>(args);
#endif
#if TIDEPOOL_FAST_TARGET
        case GemmType::Int8Dot:
            return run_micro_kernels<Int8DotMac>(args);
#endif
        default:
            return run_micro_kernels<Int16Mac>(args);
    }
}
} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

TIDEPOOL_EXPORT_KERNEL(void, run_bf16_gemm_kernel, (const MicroKernelArgs<float> &args), (args));
TIDEPOOL_EXPORT_KERNEL_AS(run_integer_gemm_kernel, void, run_gemm_kernel,
                          (const MicroKernelArgs<KGroup> &args), (args));
