// The C++ type of each DataType, and scalar arithmetic without undefined behaviour.
#pragma once

#include "arm_compute/core/CoreTypes.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>

namespace arm_compute::cpu
{
/// Unlike a bool, it may hold any byte. Only 0 is false.
enum class Bool : std::uint8_t
{
};

/// Calls `callback` with a zero of `type`, which is F32, S32, S64, S8 or U8.
template <typename Callback>
auto dispatch_numeric_type(DataType type, const Callback &callback)
{
    switch (type)
    {
        case DataType::F32:
            return callback(float{});
        case DataType::S32:
            return callback(std::int32_t{});
        case DataType::S64:
            return callback(std::int64_t{});
        case DataType::S8:
            return callback(std::int8_t{});
        default:
            return callback(std::uint8_t{});
    }
}

/// Like dispatch_numeric_type(), but also accepts BOOL.
template <typename Callback>
auto dispatch_element_type(DataType type, const Callback &callback)
{
    return type == DataType::BOOL ? callback(Bool{}) : dispatch_numeric_type(type, callback);
}

/// Reads an element of U8, S8 or S32. Returns 0 for an absent operand.
inline std::int32_t read_integer(DataType type, const void *elements, std::int64_t index)
{
    return type == DataType::U8    ? static_cast<const std::uint8_t *>(elements)[index]
           : type == DataType::S8  ? static_cast<const std::int8_t *>(elements)[index]
           : type == DataType::S32 ? static_cast<const std::int32_t *>(elements)[index]
                                   : 0;
}

/// A float becomes an integer by rounding towards zero and saturating, with 0 for NaN. Integers wrap.
template <typename Dst, typename Src>
Dst convert(Src value)
{
    if constexpr (std::is_same_v<Src, Bool> || std::is_same_v<Dst, Bool>)
    {
        return static_cast<Dst>(value != Src{});
    }
    else if constexpr (std::is_floating_point_v<Src> && std::is_integral_v<Dst>)
    {
        using Limits = std::numeric_limits<Dst>;
        return value >= static_cast<Src>(Limits::max())   ? Limits::max()
               : value <= static_cast<Src>(Limits::min()) ? Limits::min()
               : std::isnan(value)                        ? Dst{}
                                                          : static_cast<Dst>(value);
    }
    else
    {
        return static_cast<Dst>(value);
    }
}

/// Converts between integer types with saturation.
template <typename Dst, typename Src>
Dst saturate(Src value)
{
    using SrcLimits        = std::numeric_limits<Src>;
    using DstLimits        = std::numeric_limits<Dst>;
    constexpr auto lowest  = static_cast<Src>(std::max<std::int64_t>(SrcLimits::min(), DstLimits::min()));
    constexpr auto highest = static_cast<Src>(std::min<std::int64_t>(SrcLimits::max(), DstLimits::max()));
    return static_cast<Dst>(std::min(std::max(value, lowest), highest));
}

/// `value` in a type whose arithmetic wraps on overflow.
template <typename T>
auto to_wrapping(T value)
{
    if constexpr (std::is_integral_v<T>)
    {
        return static_cast<std::make_unsigned_t<T>>(value);
    }
    else
    {
        return value;
    }
}

template <typename T>
T add(T x, T y)
{
    return static_cast<T>(to_wrapping(x) + to_wrapping(y));
}

template <typename T>
T multiply(T x, T y)
{
    return static_cast<T>(to_wrapping(x) * to_wrapping(y));
}

/// An integer key that increases with `value` if `is_largest`, and decreases otherwise. Both zeros are equal,
/// and NaN is larger than infinity.
template <typename T>
auto get_sort_key(T value, bool is_largest)
{
    const std::int32_t flip = is_largest ? 0 : -1;
    if constexpr (std::is_same_v<T, float>)
    {
        constexpr auto     infinity  = std::bit_cast<std::int32_t>(std::numeric_limits<float>::infinity());
        const auto         bits      = std::bit_cast<std::int32_t>(value);
        const std::int32_t magnitude = bits & INT32_MAX;
        const std::int32_t sign      = bits >> 31;
        return (magnitude > infinity ? INT32_MAX : (magnitude ^ sign) - sign) ^ flip;
    }
    else
    {
        return value ^ flip;
    }
}

/// The accumulator type of a long sum or product of T.
template <typename T>
using Accumulator = std::conditional_t<std::is_floating_point_v<T>, double, std::int64_t>;
} // namespace arm_compute::cpu
