#pragma once

#include "arm_compute/core/Export.h"

namespace arm_compute
{
enum class RoundingPolicy
{
    TO_ZERO,
    TO_NEAREST_UP, ///< Ties round away from zero.
    TO_NEAREST_EVEN
};

/// Rounds `x` to an int according to `rounding_policy`. Saturates, and returns 0 for NaN.
TIDEPOOL_EXPORT int round(float x, RoundingPolicy rounding_policy);
} // namespace arm_compute
