// Vectorized elementary functions, defined for every input: NaN propagates, and infinities give the limits.
// Included once per instruction set.
#if defined(TIDEPOOL_MATH_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TIDEPOOL_MATH_INL_H
#undef TIDEPOOL_MATH_INL_H
#else
#define TIDEPOOL_MATH_INL_H
#endif

#include "src/cpu/kernels/common/Simd-inl.h"

#include <hwy/contrib/math/math-inl.h>

#include <numbers>

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE
{
/// `result`, except where `x` is NaN.
HWY_INLINE Vector keep_nan(Vector x, Vector result)
{
    return hn::IfThenElse(hn::Eq(x, x), result, x);
}

/// Horner's rule, highest power first.
template <typename... Rest>
HWY_INLINE Vector evaluate_polynomial(Vector x, float highest, Rest... rest)
{
    Vector sum = splat(highest);
    ((sum = hn::MulAdd(sum, x, splat(rest))), ...);
    return sum;
}

/// Beyond this, the exponential of a float is 0 or infinite.
constexpr float exponent_limit = 89;

/// The float whose exponent field is the low bits of another.
HWY_INLINE Vector make_power_of_two(Vector biased)
{
    return hn::BitCast(tag, hn::ShiftLeft<23>(hn::BitCast(hn::RebindToUnsigned<Tag>(), biased)));
}

/// Range reduction: exp(x) = 2 * half_power * exp(remainder), with |remainder| <= ln(2) / 2.
struct ReducedArgument
{
    Vector half_power;
    Vector remainder;
};

HWY_INLINE ReducedArgument reduce_argument(Vector x)
{
    // Adding 1.5 * 2^23 rounds the exponent into the low bits. Its bias is one less than a float's, so that
    // the largest power stays finite.
    constexpr float rounding_bias = 0x1.8p23f + 126;
    constexpr float min_argument  = -87.3f;
    const Vector    clamped_x     = clamp_vector(x, splat(min_argument), splat(exponent_limit));
    const Vector    biased = hn::MulAdd(clamped_x, splat(std::numbers::log2e_v<float>), splat(rounding_bias));
    const Vector    n      = hn::Sub(biased, splat(rounding_bias));
    // ln(2) in two parts, of which the first multiplies n exactly.
    return {make_power_of_two(biased),
            hn::NegMulAdd(n, splat(-2.12194440e-4f), hn::NegMulAdd(n, splat(0.693359375f), clamped_x))};
}

/// A minimax fit of 2 * (exp(r) - 1) / r for a reduced argument `r`.
HWY_INLINE Vector evaluate_exp_polynomial(Vector r)
{
    return evaluate_polynomial(r, 0.00276289786f, 0.0167374669f, 0.0833367814f, 0.33333041f, 0.999999868f,
                               2.0f);
}

/// Accurate to 2 ULP, at half the cost of Highway's. Results below about 2e-38 are 0.
HWY_INLINE Vector vector_exp(Vector x)
{
    const auto [half_power, r] = reduce_argument(x);
    return hn::Mul(half_power, hn::MulAdd(evaluate_exp_polynomial(r), r, splat(2)));
}

/// exp(x) - 1 for an x that is not positive, with a small relative error near 0 too.
HWY_INLINE Vector vector_expm1(Vector x)
{
    const auto [half_power, r] = reduce_argument(x);
    return hn::MulAdd(hn::Mul(half_power, r), evaluate_exp_polynomial(r),
                      hn::Sub(hn::Add(half_power, half_power), splat(1)));
}

HWY_INLINE Vector vector_tanh(Vector x)
{
    const Vector exp_minus_one = vector_expm1(hn::Mul(hn::Abs(x), splat(-2)));
    return hn::CopySign(hn::Div(exp_minus_one, hn::Add(exp_minus_one, splat(2))), x);
}

/// log(1 + x) for an x from 0 to 1: the series of 2 * atanh(x / (2 + x)).
HWY_INLINE Vector vector_log1p(Vector x)
{
    const Vector s = hn::Div(x, hn::Add(x, splat(2)));
    return hn::Mul(s, evaluate_polynomial(hn::Mul(s, s), 2.0f / 13, 2.0f / 11, 2.0f / 9, 2.0f / 7, 2.0f / 5,
                                          2.0f / 3, 2.0f));
}

/// value / (1 + exp(-x)), with a relative error of about 1e-6 where the result is not tiny.
HWY_INLINE Vector multiply_by_sigmoid(Vector value, Vector x)
{
    // exp(-x) = 2^n * 2^(4g), with |g| <= 1/8, and 2^(4g) is (even + g) / (even - g), a minimax fit. That
    // quotient shares the one division. Adding 1.5 * 2^21 rounds n / 4 into the low bits, where it has an
    // exponent's bias.
    constexpr float rounding_bias = 0x1.8p21f + 127.0f / 4;
    constexpr float slope         = -std::numbers::log2e_v<float> / 4;
    const Vector    clamped_x     = clamp_vector(x, splat(-exponent_limit), splat(exponent_limit - 1));
    const Vector    biased        = hn::MulAdd(clamped_x, splat(slope), splat(rounding_bias));
    const Vector    g           = hn::MulAdd(clamped_x, splat(slope), hn::Sub(splat(rounding_bias), biased));
    const Vector    even        = evaluate_polynomial(hn::Mul(g, g), 0.46094426f, 0.72135203f);
    const Vector    denominator = hn::Sub(even, g);
    return hn::Div(hn::Mul(value, denominator),
                   hn::MulAdd(make_power_of_two(biased), hn::Add(even, g), denominator));
}

/// The standard normal distribution function, with a small relative error even far into the lower tail.
HWY_INLINE Vector vector_normal_cdf(Vector x)
{
    // The tail is t * P(t) * exp(-x^2 / 2). P is a minimax fit on |x| <= 14, with a relative error of 1.5e-7.
    const Vector t    = hn::Div(splat(1), hn::MulAdd(hn::Abs(x), splat(0.3f), splat(1)));
    const Vector fit  = evaluate_polynomial(t, 0.0356766695f, -0.15721114f, 0.206367615f, -0.0536967883f,
                                            0.128568636f, 0.0999113595f, 0.120754298f, 0.119629277f);
    const Vector tail = hn::Mul(hn::Mul(t, fit), vector_exp(hn::Mul(hn::Mul(x, splat(-0.5f)), x)));
    return hn::IfThenElse(hn::Lt(x, splat(0)), tail, hn::Sub(splat(1), tail));
}
} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
