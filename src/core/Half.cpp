#include "arm_compute/core/Half.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace arm_compute
{
namespace
{
constexpr int           mantissa_shift           = 13; // F32 has this many more mantissa bits.
constexpr int           exponent_bias_difference = 127 - 15;
constexpr std::uint32_t half_sign                = 0x8000;
constexpr std::uint32_t half_infinity            = 0x7c00;
constexpr std::uint32_t half_nan                 = 0x7e00;
} // namespace

half::half(float value)
{
    const float   magnitude = std::abs(value);
    const auto    bits      = std::bit_cast<std::uint32_t>(magnitude);
    std::uint32_t rounded   = half_nan;
    if (magnitude < 0x1p-14f)
    {
        // The unit in the last place of 0.5f is 2^-24, the same as that of a subnormal F16.
        rounded = std::bit_cast<std::uint32_t>(magnitude + 0.5f) - std::bit_cast<std::uint32_t>(0.5f);
    }
    else if (!std::isnan(value))
    {
        const std::uint32_t below_tie = (1 << (mantissa_shift - 1)) - 1;
        const std::uint32_t is_odd    = (bits >> mantissa_shift) & 1;
        rounded = std::min(((bits + below_tie + is_odd) >> mantissa_shift) - (exponent_bias_difference << 10),
                           half_infinity);
    }
    _bits = static_cast<std::uint16_t>(rounded | (std::signbit(value) ? half_sign : 0));
}

half::operator float() const
{
    const std::uint32_t bits = _bits & ~half_sign;
    const std::uint32_t exponent =
        bits >= half_infinity ? 2 * exponent_bias_difference : exponent_bias_difference;
    const float magnitude = bits < 0x400 ? static_cast<float>(bits) * 0x1p-24f
                                         : std::bit_cast<float>((bits << mantissa_shift) + (exponent << 23));
    return (_bits & half_sign) != 0 ? -magnitude : magnitude;
}
} // namespace arm_compute
