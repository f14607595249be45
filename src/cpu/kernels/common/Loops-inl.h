// Helpers for kernels that are generic in the element type: scalar loops written for auto-vectorization.
// Included once per instruction set.
#if defined(TIDEPOOL_LOOPS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TIDEPOOL_LOOPS_INL_H
#undef TIDEPOOL_LOOPS_INL_H
#else
#define TIDEPOOL_LOOPS_INL_H
#endif

#include "src/cpu/kernels/common/Elements.h"
#include "src/cpu/kernels/elementwise/ElementwiseBlock.h"

#include "src/cpu/kernels/common/Simd-inl.h"

#include <utility>

/// Declares that the next loop has no loop-carried memory dependence.
#ifdef __clang__
#define TIDEPOOL_INDEPENDENT _Pragma("clang loop vectorize(assume_safety)")
#else
#define TIDEPOOL_INDEPENDENT _Pragma("GCC ivdep")
#endif

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE
{
/// The output may be one of the inputs.
template <typename Function, typename Output, typename... Inputs>
HWY_INLINE void map_row(Function function, Index count, Output *output, const Inputs *...inputs)
{
    TIDEPOOL_INDEPENDENT
    for (Index index = 0; index < count; ++index)
    {
        output[index] = function(inputs[index]...);
    }
}

template <auto Function, typename Signature = decltype(Function)>
struct RowMapping;

template <auto Function, typename Output, typename... Inputs>
struct RowMapping<Function, Output (*)(Inputs...)>
{
    static void run(const void *const *inputs, void *output, Index count)
    {
        unpack(inputs, static_cast<Output *>(output), count, std::index_sequence_for<Inputs...>());
    }

    template <std::size_t... Indices>
    static HWY_INLINE void unpack(const void *const *inputs, Output *output, Index count,
                                  std::index_sequence<Indices...> /*indices*/)
    {
        map_row([](Inputs... values) HWY_ATTR { return Function(values...); }, count, output,
                static_cast<const Inputs *>(inputs[Indices])...);
    }
};

/// The RowKernel that applies a scalar function to each element.
template <auto Function>
constexpr RowKernel map = RowMapping<Function>::run;
} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
