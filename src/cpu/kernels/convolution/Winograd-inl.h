// The loops shared by the float and integer Winograd transforms. Included once per instruction set.
//
// `transform_1d(get, put)` is a one-dimensional transform that reads `get(index)` and calls `put(index,
// value)`.
#if defined(TIDEPOOL_WINOGRAD_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TIDEPOOL_WINOGRAD_INL_H
#undef TIDEPOOL_WINOGRAD_INL_H
#else
#define TIDEPOOL_WINOGRAD_INL_H
#endif

#include "src/cpu/kernels/common/Simd-inl.h"
#include "src/cpu/kernels/convolution/Winograd.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE
{
using winograd::outputs;
using winograd::points;
using winograd::Points;
using winograd::taps;

/// The column pass of a two-dimensional transform of `get(row, column)`.
template <typename Transform1d, typename Get, typename Value, int Rows>
HWY_INLINE void transform_columns(const Transform1d &transform_1d, const Get &get,
                                  Value (&intermediate)[Rows][points])
{
    for (int x = 0; x < points; ++x)
    {
        transform_1d([&](int y) HWY_ATTR { return get(y, x); },
                     [&](int y, Value value) HWY_ATTR { intermediate[y][x] = value; });
    }
}

/// The row pass, for the first `rows` rows. Results go to `put(row, column, value)`.
template <typename Transform1d, typename Value, int Rows, typename Count, typename Put>
HWY_INLINE void transform_rows(const Transform1d &transform_1d, const Value (&intermediate)[Rows][points],
                               Count rows, const Put &put)
{
    for (Count y = 0; y < rows; ++y)
    {
        transform_1d([&](int x) HWY_ATTR { return intermediate[y][x]; },
                     [&](int x, Value value) HWY_ATTR { put(y, x, value); });
    }
}

template <int Rows, typename Transform1d, typename Get, typename Put>
HWY_INLINE void transform_2d(const Transform1d &transform_1d, const Get &get, const Put &put)
{
    decltype(get(0, 0)) intermediate[Rows][points];
    transform_columns(transform_1d, get, intermediate);
    transform_rows(transform_1d, intermediate, Rows, put);
}

/// Writes row `i` of the points, from `count` K groups of each tap, which hold `Weight`s. The first and last
/// rows depend on one row of taps. For the others, `evaluate_at_point(top, middle, bottom)` evaluates a
/// column of taps at the row's point.
template <typename Weight, typename Transform1d, typename Evaluate, typename T>
HWY_INLINE void transform_taps(const Transform1d &transform_1d, const Evaluate &evaluate_at_point,
                               const winograd::Square<const void *, taps> &shared_weights, Index count, int i,
                               Points<T> dst)
{
    using Element = std::conditional_t<std::is_integral_v<Weight>, Weight, float>;
    constexpr hn::ScalableTag<Element> value_tag;
    constexpr Index                    kr = std::is_integral_v<Weight> ? 2 : 1;

    const auto weights = shared_weights; // A local copy, which the stores cannot alias.

    const auto read = [&](const void *data, Index index) HWY_ATTR
    {
        const Weight *const src = static_cast<const Weight *>(data) + index;
        if constexpr (std::is_integral_v<Weight>)
        {
            return hn::LoadU(value_tag, src);
        }
        else
        {
            return load(src);
        }
    };
    const auto transform = [&](const auto &load_column) HWY_ATTR
    {
        for (Index index = 0; index < kr * count; index += hn::MaxLanes(value_tag))
        {
            transform_1d(
                [&](int x) HWY_ATTR { return load_column(x, index); }, [&](int j, auto value) HWY_ATTR
                { hn::StoreU(value, value_tag, reinterpret_cast<Element *>(dst.at(0, j)) + index); });
        }
    };
    if (i == 0 || i == points - 1)
    {
        const std::array<const void *, taps> row = i == 0 ? weights.front() : weights.back();
        return transform([&](int x, Index index) HWY_ATTR { return read(row[x], index); });
    }
    transform(
        [&](int x, Index index) HWY_ATTR
        {
            return evaluate_at_point(read(weights[0][x], index), read(weights[1][x], index),
                                     read(weights[2][x], index));
        });
}
} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
