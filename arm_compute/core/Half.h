#pragma once

#include "arm_compute/core/Export.h"

#include <cstdint>

namespace arm_compute
{
/// An element of an F16 tensor: IEEE 754's binary16. Arithmetic on it is done in float.
class TIDEPOOL_EXPORT half
{
public:
    /// The largest finite value.
    static constexpr float highest = 65504;

    half() = default;
    /// Rounds to the nearest, with ties to even.
    explicit half(float value);

    half &operator=(float value) { return *this = half(value); }
          operator float() const;

private:
    std::uint16_t _bits = 0;
};
} // namespace arm_compute
