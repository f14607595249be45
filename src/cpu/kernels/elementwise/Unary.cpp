#include "src/cpu/kernels/elementwise/RowKernels.h"

#include <cmath>
#include <limits>

#include "src/cpu/kernels/common/Math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE
{
namespace
{
constexpr float infinity = std::numeric_limits<float>::infinity();

template <Vector (*Function)(Vector)>
void map_vectors(const void *const *inputs, void *output, Index count)
{
    const auto *const src = static_cast<const float *>(inputs[0]);
    auto *const       dst = static_cast<float *>(output);
    // Unused lanes hold 1, which is in the domain of every function.
    for_each_vector(count, [&](Index index, auto access) HWY_ATTR
                    { access.store(Function(access.load_or(src + index, splat(1))), dst + index); });
}

/// Replaces `result` by the C library's in the lanes where `x` is outside the vector formula's range. This is
/// per lane, so no result depends on its neighbours.
HWY_INLINE Vector apply_scalar_fallback(Vector result, Vector x, hn::Mask<Tag> is_in_range,
                                        float (*exact)(float))
{
    if (HWY_LIKELY(hn::AllTrue(tag, is_in_range)))
    {
        return result;
    }
    float values[lanes];
    store(hn::IfThenElse(is_in_range, splat(1), x), values);
    for (float &value : values)
    {
        value = exact(value);
    }
    return hn::IfThenElse(is_in_range, result, load(values));
}

HWY_INLINE Vector vector_identity(Vector x)
{
    return x;
}
HWY_INLINE Vector vector_neg(Vector x)
{
    return hn::Neg(x);
}
HWY_INLINE Vector vector_abs(Vector x)
{
    return hn::Abs(x);
}
HWY_INLINE Vector vector_sqrt(Vector x)
{
    return hn::Sqrt(x);
}
HWY_INLINE Vector vector_reciprocal(Vector x)
{
    return hn::Div(splat(1), x);
}
HWY_INLINE Vector vector_rsqrt(Vector x)
{
    return vector_reciprocal(vector_sqrt(x));
}
HWY_INLINE Vector vector_square(Vector x)
{
    return hn::Mul(x, x);
}
HWY_INLINE Vector vector_cube(Vector x)
{
    return hn::Mul(vector_square(x), x);
}

/// Differs from the root at -0 and at minus infinity.
HWY_INLINE Vector vector_pow_half(Vector x)
{
    return hn::IfThenElse(hn::Eq(x, splat(-infinity)), splat(infinity), hn::Abs(hn::Sqrt(x)));
}

HWY_INLINE Vector vector_pow_minus_half(Vector x)
{
    return vector_reciprocal(vector_pow_half(x));
}

// Where Highway emulates rounding, it loses the sign of a zero.
HWY_INLINE Vector vector_floor(Vector x)
{
    return hn::CopySign(hn::Floor(x), x);
}
HWY_INLINE Vector vector_ceil(Vector x)
{
    return hn::CopySign(hn::Ceil(x), x);
}
HWY_INLINE Vector vector_round(Vector x)
{
    return hn::CopySign(hn::Round(x), x);
}

HWY_INLINE Vector vector_exp_with_subnormals(Vector x)
{
    // Between these, vector_exp() may give 0 too early.
    const auto is_in_range = hn::Or(hn::Gt(x, splat(-86)), hn::Lt(x, splat(-104)));
    return apply_scalar_fallback(vector_exp(x), x, is_in_range, expf);
}

HWY_INLINE Vector vector_log(Vector x)
{
    const auto is_in_range = hn::And(hn::Gt(x, splat(0)), hn::Lt(x, splat(infinity)));
    return apply_scalar_fallback(hn::Log(tag, hn::IfThenElse(is_in_range, x, splat(1))), x, is_in_range,
                                 logf);
}

/// Highway's sine and cosine are documented up to here.
constexpr float max_angle = 39000;

HWY_INLINE Vector vector_sin(Vector x)
{
    const auto is_in_range = hn::Le(hn::Abs(x), splat(max_angle));
    return apply_scalar_fallback(hn::Sin(tag, hn::IfThenElseZero(is_in_range, x)), x, is_in_range, sinf);
}

HWY_INLINE Vector vector_cos(Vector x)
{
    const auto is_in_range = hn::Le(hn::Abs(x), splat(max_angle));
    return apply_scalar_fallback(hn::Cos(tag, hn::IfThenElseZero(is_in_range, x)), x, is_in_range, cosf);
}

HWY_INLINE Vector vector_erf(Vector x)
{
    // 1 - 2 * tail loses precision near 0. There the Taylor series is within 3e-8.
    constexpr float series_limit = 0.5f;
    constexpr float slope        = 2 * std::numbers::inv_sqrtpi_v<float>;
    const Vector    series = hn::Mul(x, evaluate_polynomial(vector_square(x), -slope / 1320, slope / 216,
                                                            -slope / 42, slope / 10, -slope / 3, slope));
    const Vector    tail   = vector_normal_cdf(hn::Mul(hn::Abs(x), splat(-std::numbers::sqrt2_v<float>)));
    return hn::IfThenElse(hn::Lt(hn::Abs(x), splat(series_limit)), series,
                          hn::CopySign(hn::NegMulAdd(splat(2), tail, splat(1)), x));
}
} // namespace

RowKernel get_float_unary_kernel(ops::Unary::Operation operation)
{
    using enum ops::Unary::Operation;
    switch (operation)
    {
        case Negate:
            return map_vectors<vector_neg>;
        case Absolute:
            return map_vectors<vector_abs>;
        case SquareRoot:
            return map_vectors<vector_sqrt>;
        case Reciprocal:
            return map_vectors<vector_reciprocal>;
        case Exponential:
            return map_vectors<vector_exp_with_subnormals>;
        case Logarithm:
            return map_vectors<vector_log>;
        case Sine:
            return map_vectors<vector_sin>;
        case Cosine:
            return map_vectors<vector_cos>;
        case Floor:
            return map_vectors<vector_floor>;
        case Ceiling:
            return map_vectors<vector_ceil>;
        case Round:
            return map_vectors<vector_round>;
        case Erf:
            return map_vectors<vector_erf>;
        case ReciprocalRoot:
            return map_vectors<vector_rsqrt>;
        default:
            return nullptr;
    }
}

RowKernel get_fixed_power_kernel(float exponent)
{
    static constexpr std::pair<float, RowKernel> kernels[] = {
        {2, map_vectors<vector_square>},      {3, map_vectors<vector_cube>},
        {0.5f, map_vectors<vector_pow_half>}, {-0.5f, map_vectors<vector_pow_minus_half>},
        {-1, map_vectors<vector_reciprocal>}, {1, map_vectors<vector_identity>}};
    const auto *const found = std::ranges::find(kernels, exponent, &std::pair<float, RowKernel>::first);
    return found != std::end(kernels) ? found->second : nullptr;
}
} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

TIDEPOOL_EXPORT_KERNEL(RowKernel, get_float_unary_kernel, (ops::Unary::Operation operation), (operation));
TIDEPOOL_EXPORT_KERNEL(RowKernel, get_fixed_power_kernel, (float exponent), (exponent));
