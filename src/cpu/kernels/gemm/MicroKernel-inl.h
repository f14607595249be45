// The GEMM micro-kernel, generic in its multiply-accumulate (MAC) policy. Included once per instruction set.
#if defined(TIDEPOOL_MICRO_KERNEL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TIDEPOOL_MICRO_KERNEL_INL_H
#undef TIDEPOOL_MICRO_KERNEL_INL_H
#else
#define TIDEPOOL_MICRO_KERNEL_INL_H
#endif

#include "src/cpu/kernels/common/Simd-inl.h"
#include "src/cpu/kernels/gemm/GemmKernel.h"

#include <bit>
#include <utility>

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE
{
constexpr bool  has_32_registers = HWY_ARCH_ARM_A64 || (HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3);
constexpr int   gemm_nr_vectors  = has_32_registers ? 4 : 2;
constexpr Index gemm_nr          = gemm_nr_vectors * lanes;

/// The locality hint of a prefetch.
constexpr int   prefetch_to_l2    = 2;
constexpr Index cache_line_floats = 16;

/// The base of the MAC policies, which add multiply_add(lhs_pointer, rhs_vector, accumulator). `T` is the
/// type of the LHS and the accumulators.
template <typename T, typename RhsElement = T>
struct MacPolicy
{
    using Element = T;
    using Rhs     = RhsElement;

    /// Whether the policy has accumulate_mmla(), which consumes two rows and two K groups at a time.
    static constexpr bool has_mmla = false;

    static HWY_INLINE VectorOf<T> load_rhs(const Rhs *src) { return load(src); }
};

/// Computes `Repeats` micro-panels of `Rows` rows by `Panels` RHS panels of `Vectors` vectors. A tile with
/// too few accumulators to hide the FMA latency covers several micro-panels or RHS panels.
template <typename Mac, int Rows, int Vectors, int Repeats = 1, int Panels = 1>
class MicroKernel
{
    using T    = typename Mac::Element;
    using V    = VectorOf<T>;
    using Args = MicroKernelArgs<T>;

public:
    /// `columns` is a whole number of tiles, or one tile whose last vector may be partial.
    static void run(const Args &args, Range repeats, Range columns)
    {
        for (Index repeat = repeats.first; repeat < repeats.last; repeat += Repeats)
        {
            for (Index column = columns.first; column < columns.last; column += nr)
            {
                MicroKernel kernel;
                kernel.compute(args, repeat, column, columns.last - column - (nr - lanes));
            }
        }
    }

private:
    static constexpr bool  is_float   = std::is_same_v<T, float>;
    static constexpr bool  has_tails  = is_float && lanes > 1 && Panels == 1;
    static constexpr int   mr         = Repeats * Rows;
    static constexpr int   nr_vectors = Panels * Vectors;
    static constexpr Index nr         = nr_vectors * lanes;

    /// An implicit constructor would not be compiled for the target.
    HWY_INLINE MicroKernel() {}

    /// `last_lanes` is the number of columns from the start of the tile's last vector.
    HWY_INLINE void compute(const Args &args, Index repeat, Index column, Index last_lanes)
    {
        if (!has_tails || last_lanes >= lanes)
        {
            initialize(args, column, FullVector{});
        }
        else if constexpr (has_tails)
        {
            initialize(args, column, TailVector{last_lanes});
        }

        accumulate(args, repeat, column);
        if (!has_tails || last_lanes >= lanes)
        {
            write_output(args, repeat, column, FullVector{});
        }
        else if constexpr (has_tails)
        {
            write_output(args, repeat, column, TailVector{last_lanes});
        }
    }

    template <typename Callback>
    HWY_INLINE void for_each_accumulator(const Callback &callback)
    {
        TIDEPOOL_UNROLL
        for (int m = 0; m < mr; ++m)
        {
            TIDEPOOL_UNROLL
            for (int n = 0; n < nr_vectors; ++n)
            {
                callback(_accumulators[m][n], m, n);
            }
        }
    }

    template <typename LastAccess>
    HWY_INLINE void initialize(const Args &args, Index column, LastAccess last_access)
    {
        V initial[nr_vectors];
        TIDEPOOL_UNROLL
        for (int n = 0; n < nr_vectors; ++n)
        {
            const Index index = column + n * lanes;
            initial[n]        = !is_float || args.bias == nullptr ? hn::Zero(hn::DFromV<V>())
                                : n + 1 < nr_vectors              ? load(args.bias + index)
                                                                  : last_access.load(args.bias + index);
        }
        for_each_accumulator([&](V &accumulator, int, int n) HWY_ATTR { accumulator = initial[n]; });
    }

    /// Unrolling the loop gains nothing on Zen 3.
    HWY_INLINE void accumulate(const Args &args, Index repeat, Index column)
    {
        const Index length          = args.segment_length;
        const Index kc              = args.segments * length;
        const Index panel_stride    = kc * Vectors * lanes;
        const Index lhs_stride      = args.lhs_stride;
        const Index rhs_stride      = args.rhs_stride;
        const Index k_begin         = repeat * lhs_stride;
        const Index prefetch_stride = args.prefetch.stride * Repeats * Panels;
        const auto *panel =
            static_cast<const typename Mac::Rhs *>(args.panels) + repeat * rhs_stride + column * kc;
        std::uintptr_t prefetch_address =
            args.prefetch.address + repeat * args.prefetch.repeat_stride +
            static_cast<std::size_t>(column) / gemm_nr * args.prefetch.panel_stride;
        for (Index segment = 0; segment < args.segments; ++segment)
        {
            const PerRow<const T *> lhs = args.lhs[segment];
            Index                   k   = k_begin;
            if constexpr (Mac::has_mmla && Rows % 2 == 0 && Repeats * Panels == 1)
            {
                k += Mac::accumulate_mmla(_accumulators, lhs, k_begin, length, panel);
                panel += (k - k_begin) * Vectors * lanes;
            }
            for (; k != k_begin + length; ++k)
            {
                __builtin_prefetch(std::bit_cast<const void *>(prefetch_address), 0, prefetch_to_l2);
                V rhs[Repeats][nr_vectors];
                TIDEPOOL_UNROLL
                for (int index = 0; index < Repeats * nr_vectors; ++index)
                {
                    const int n = index % nr_vectors;
                    rhs[index / nr_vectors][n] =
                        Mac::load_rhs(panel + index / nr_vectors * rhs_stride + n / Vectors * panel_stride +
                                      n % Vectors * lanes);
                }
                for_each_accumulator(
                    [&](V &accumulator, int m, int n) HWY_ATTR
                    {
                        accumulator = Mac::multiply_add(lhs[m % Rows] + (k + m / Rows * lhs_stride),
                                                        rhs[m / Rows][n], accumulator);
                    });
                prefetch_address += prefetch_stride;
                panel += Vectors * lanes;
            }
        }
    }

    template <typename LastAccess>
    HWY_INLINE void add(const typename Args::Addend &addend, Index repeat, Index column,
                        LastAccess last_access)
    {
        const auto add_values = [&](const auto &get_value) HWY_ATTR
        {
            if constexpr (is_float)
            {
                if (addend.scale != 1)
                {
                    return for_each_accumulator(
                        [&](Vector &accumulator, int m, int n) HWY_ATTR
                        { accumulator = hn::MulAdd(get_value(m, n), splat(addend.scale), accumulator); });
                }
            }
            for_each_accumulator([&](V &accumulator, int m, int n) HWY_ATTR
                                 { accumulator = hn::Add(accumulator, get_value(m, n)); });
        };
        const auto get_row = [&](int m)
        { return addend.rows[m % Rows] + (repeat + m / Rows) * addend.stride; };
        if constexpr (is_float)
        {
            if (!addend.varies_along_row)
            {
                return add_values([&](int m, int) HWY_ATTR { return splat(*get_row(m)); });
            }
        }
        add_values(
            [&](int m, int n) HWY_ATTR
            {
                const T *src = get_row(m) + column + n * lanes;
                return n + 1 < nr_vectors ? load(src) : last_access.load(src);
            });
    }

    template <typename LastAccess>
    HWY_INLINE void write_output(const Args &args, Index repeat, Index column, LastAccess last_access)
    {
        if constexpr (is_float)
        {
            if (args.scale != 1)
            {
                for_each_accumulator([scale = splat(args.scale)](Vector &accumulator, int, int) HWY_ATTR
                                     { accumulator = hn::Mul(accumulator, scale); });
            }
        }
        for (int index = 0; index < args.addend_count; ++index)
        {
            add(args.addends[index], repeat, column, last_access);
        }
        if constexpr (is_float)
        {
            clamp_accumulators(*args.activation,
                               [&](const auto &callback) HWY_ATTR { for_each_accumulator(callback); });
        }
        const PerRow<T *> output        = args.output;
        const Index       output_stride = args.output_stride;
        for_each_accumulator(
            [&](V &accumulator, int m, int n) HWY_ATTR
            {
                T *dst = output[m % Rows] + ((repeat + m / Rows) * output_stride + column) + n * lanes;
                if (n + 1 < nr_vectors)
                {
                    store(accumulator, dst);
                }
                else
                {
                    last_access.store(accumulator, dst);
                }
            });
    }

    V _accumulators[mr][nr_vectors];
};

template <typename Mac, std::size_t... Indices>
constexpr auto make_micro_kernels(std::index_sequence<Indices...> /*indices*/)
{
    return std::array{
        &MicroKernel<Mac, Indices / gemm_nr_vectors + 1, Indices % gemm_nr_vectors + 1>::run...};
}

/// One micro-kernel per row count and vector count, so that edge tiles waste no arithmetic.
template <typename Mac>
constexpr auto micro_kernels = make_micro_kernels<Mac>(std::make_index_sequence<gemm_mr * gemm_nr_vectors>());

/// One or two rows are bound by the RHS bandwidth, which is higher with several streams. Returns the number
/// of columns computed, a multiple of Panels * NR.
template <typename Mac, int Rows, int Panels>
Index run_wide_micro_kernel(const MicroKernelArgs<typename Mac::Element> &args)
{
    const Index wide_columns = args.columns / (Panels * gemm_nr) * (Panels * gemm_nr);
    MicroKernel<Mac, Rows, gemm_nr_vectors, 1, Panels>::run(args, {0, args.repeats}, {0, wide_columns});
    return wide_columns;
}

/// Computes everything except the activation's second pass.
template <typename Mac>
void run_micro_kernels(const MicroKernelArgs<typename Mac::Element> &args)
{
    const auto *const kernels      = &micro_kernels<Mac>[(args.rows - 1) * gemm_nr_vectors];
    const Index       full_columns = args.columns / gemm_nr * gemm_nr;
    const Index       wide_columns = args.rows == 1 ? run_wide_micro_kernel<Mac, 1, 8 / gemm_nr_vectors>(args)
                                     : args.rows == 2 ? run_wide_micro_kernel<Mac, 2, 2>(args)
                                                      : 0;
    kernels[gemm_nr_vectors - 1](args, {0, args.repeats}, {wide_columns, full_columns});
    if (const Range tail{full_columns, args.columns}; tail.size() > 0)
    {
        const bool  is_tall = tail.size() <= lanes && args.rows == gemm_mr;
        const Index paired  = is_tall ? args.repeats / 2 * 2 : 0;
        MicroKernel<Mac, gemm_mr, 1, 2>::run(args, {0, paired}, tail);
        kernels[(tail.size() - 1) / lanes](args, {paired, args.repeats}, tail);
    }
}
} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
