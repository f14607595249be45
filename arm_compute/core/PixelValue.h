#pragma once

#include "arm_compute/core/CoreTypes.h"
#include "arm_compute/core/Export.h"
#include "arm_compute/core/QuantizationInfo.h"

#include <cstdint>
#include <limits>
#include <type_traits>

namespace arm_compute
{
/// A scalar of any data type. get<T>() converts it to T.
class TIDEPOOL_EXPORT PixelValue
{
public:
    PixelValue() = default;

    template <typename T, typename = std::enable_if_t<std::is_arithmetic_v<T>>>
    PixelValue(T value) : _value(static_cast<double>(value)), _is_integer(std::is_integral_v<T>)
    {
        if constexpr (std::is_integral_v<T>)
        {
            _integer_bits = static_cast<std::uint64_t>(value);
        }
    }

    PixelValue(half value) : PixelValue(static_cast<float>(value)) {}

    /// Converts `value` to an element of `type`, using `quantization` if the type is quantized.
    PixelValue(double value, DataType type, const QuantizationInfo &quantization = {});

    /// As static_cast, except that a float saturates to an integer type, and NaN gives 0.
    template <typename T>
    T get() const
    {
        if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>)
        {
            using Limits = std::numeric_limits<T>;
            if (_is_integer)
            {
                return static_cast<T>(_integer_bits);
            }
            if (_value >= static_cast<double>(Limits::max()))
            {
                return Limits::max();
            }
            if (!(_value > static_cast<double>(Limits::min())))
            {
                return _value < 0 ? Limits::min() : T{0};
            }
        }
        return static_cast<T>(_value);
    }

    template <typename T>
    void get(T &value) const
    {
        value = get<T>();
    }

private:
    double _value = 0;
    /// An integer is also kept exactly, as no float type holds 64 bits on every platform.
    std::uint64_t _integer_bits = 0;
    bool          _is_integer   = false;
};
} // namespace arm_compute
