#include "src/cpu/kernels/elementwise/RowKernels.h"

#include <cmath>
#include <limits>

#include "src/cpu/kernels/common/Math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE
{
namespace
{
// An error in the logarithm is multiplied by up to 150, so the work is in double precision.

constexpr hn::RebindToUnsigned<DoubleTag> bits_tag;
constexpr hn::Rebind<float, DoubleTag>    float_tag;

constexpr int fraction_bits = 52;
constexpr int exponent_bias = 1023;

/// Several short loops over a chunk of this length pipeline better than one long loop.
constexpr Index pow_chunk_length = 128;

HWY_INLINE DoubleVector broadcast_double(double value)
{
    return hn::Set(double_tag, value);
}

/// Evaluates a polynomial, lowest power first. Terms are paired to shorten the dependency chain.
template <typename... Higher>
HWY_INLINE DoubleVector evaluate_series(DoubleVector x, double constant, double linear, Higher... higher)
{
    const DoubleVector pair = hn::MulAdd(x, broadcast_double(linear), broadcast_double(constant));
    if constexpr (sizeof...(Higher) > 0)
    {
        return hn::MulAdd(evaluate_series(x, higher...), hn::Mul(x, x), pair);
    }
    return pair;
}

/// For a finite non-negative float, with a relative error of 6e-11. The result for 0 is finite, but so large
/// that any nonzero exponent takes the power out of range.
HWY_INLINE DoubleVector compute_log2(DoubleVector x)
{
    // x = 2^n * m, with m within a factor of sqrt(2) of 1.
    const auto biased = hn::ShiftRight<fraction_bits>(
        hn::BitCast(bits_tag, hn::Mul(x, broadcast_double(std::numbers::sqrt2))));
    const auto         one = hn::BitCast(bits_tag, broadcast_double(1));
    const DoubleVector m   = hn::BitCast(
        double_tag, hn::Add(hn::Sub(hn::BitCast(bits_tag, x), hn::ShiftLeft<fraction_bits>(biased)), one));
    const DoubleVector n = hn::Sub(hn::Or(hn::BitCast(double_tag, biased), broadcast_double(0x1p52)),
                                   broadcast_double(0x1p52 + exponent_bias));

    // The series of 2 * atanh(s).
    constexpr double   k = 2 * std::numbers::log2e;
    const DoubleVector s = hn::Div(hn::Sub(m, broadcast_double(1)), hn::Add(m, broadcast_double(1)));
    const DoubleVector logarithm =
        hn::MulAdd(s, evaluate_series(hn::Mul(s, s), k, k / 3, k / 5, k / 7, k / 9, k / 11), n);
    return hn::IfThenElse(hn::Eq(x, broadcast_double(0)), broadcast_double(-0x1p200), logarithm);
}

/// With a relative error of 8e-9, where the result is in a float's range.
HWY_INLINE DoubleVector compute_exp2(DoubleVector x)
{
    // Adding 1.5 * 2^52 rounds x into the low bits, where it has an exponent's bias.
    constexpr double   rounding_bias = 0x1.8p52 + exponent_bias;
    constexpr double   max_exponent  = 200;
    const DoubleVector clamped_x =
        hn::Min(hn::Max(x, broadcast_double(-max_exponent)), broadcast_double(max_exponent));
    const DoubleVector biased = hn::Add(clamped_x, broadcast_double(rounding_bias));
    const DoubleVector remainder =
        hn::Mul(hn::Sub(clamped_x, hn::Sub(biased, broadcast_double(rounding_bias))),
                broadcast_double(std::numbers::ln2));
    return hn::Mul(
        hn::BitCast(double_tag, hn::ShiftLeft<fraction_bits>(hn::BitCast(bits_tag, biased))),
        evaluate_series(remainder, 1.0, 1.0, 1.0 / 2, 1.0 / 6, 1.0 / 24, 1.0 / 120, 1.0 / 720, 1.0 / 5040));
}

/// Gives pow(|x|, y) the sign that pow(x, y) has, or makes it NaN.
HWY_INLINE Vector apply_pow_sign(Vector magnitude, Vector x, Vector y)
{
    const Vector half_of_y  = hn::Mul(y, splat(0.5f));
    const auto   is_integer = hn::Eq(hn::Floor(y), y);
    const auto   is_odd     = hn::AndNot(hn::Eq(hn::Floor(half_of_y), half_of_y), is_integer);
    return hn::IfThenElse(hn::AndNot(is_integer, hn::Lt(x, splat(0))),
                          splat(std::numeric_limits<float>::quiet_NaN()),
                          hn::IfThenElse(is_odd, hn::CopySign(magnitude, x), magnitude));
}

void compute_pow_chunk(const float *bases, const float *exponents, float *dst, Index count)
{
    // Copies padded to whole vectors, which the output cannot alias.
    float xs[pow_chunk_length];
    float ys[pow_chunk_length];
    auto  are_finite = hn::FirstN(tag, lanes);
    for_each_vector(count,
                    [&](Index index, auto access) HWY_ATTR
                    {
                        const Vector x = access.load(bases + index);
                        const Vector y = access.load(exponents + index);
                        store(x, xs + index);
                        store(y, ys + index);
                        are_finite = hn::And(are_finite, hn::And(hn::IsFinite(x), hn::IsFinite(y)));
                    });

    const Index padded_count    = round_up(count, lanes);
    const auto  load_as_doubles = [](const float *src) HWY_ATTR
    { return hn::PromoteTo(double_tag, hn::LoadU(float_tag, src)); };
    double doubles[pow_chunk_length];
    for (Index index = 0; index < padded_count; index += double_lanes)
    {
        hn::StoreU(hn::Mul(compute_log2(hn::Abs(load_as_doubles(xs + index))), load_as_doubles(ys + index)),
                   double_tag, doubles + index);
    }
    for (Index index = 0; index < padded_count; index += double_lanes)
    {
        hn::StoreU(compute_exp2(hn::LoadU(double_tag, doubles + index)), double_tag, doubles + index);
    }
    // Where Highway emulates this, it would not overflow to infinity.
    float magnitudes[pow_chunk_length];
    std::copy_n(doubles, padded_count, magnitudes);
    for_each_vector(count,
                    [&](Index index, auto access) HWY_ATTR
                    {
                        access.store(
                            apply_pow_sign(load(magnitudes + index), load(xs + index), load(ys + index)),
                            dst + index);
                    });

    for (Index index = hn::AllTrue(tag, are_finite) ? count : 0; index < count; ++index)
    {
        if (!std::isfinite(xs[index]) || !std::isfinite(ys[index]))
        {
            dst[index] = std::pow(xs[index], ys[index]);
        }
    }
}
} // namespace

void compute_pow_row(const void *const *inputs, void *output, Index count)
{
    for (Index position = 0; position < count; position += pow_chunk_length)
    {
        compute_pow_chunk(static_cast<const float *>(inputs[0]) + position,
                          static_cast<const float *>(inputs[1]) + position,
                          static_cast<float *>(output) + position,
                          std::min(pow_chunk_length, count - position));
    }
}
} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

TIDEPOOL_EXPORT_KERNEL(void, compute_pow_row, (const void *const *inputs, void *output, Index count),
                       (inputs, output, count));
