#pragma once

#include "arm_compute/function_info/ActivationLayerInfo.h"

#include <limits>
#include <optional>

namespace arm_compute
{
struct ClampRange
{
    float min = -std::numeric_limits<float>::infinity();
    float max = std::numeric_limits<float>::infinity();
};

/// Empty unless the activation only clamps. The identity has an infinite range.
inline std::optional<ClampRange> get_clamp_range(const ActivationLayerInfo &info)
{
    switch (info.activation())
    {
        case ActivationFunction::IDENTITY:
            return ClampRange();
        case ActivationFunction::RELU:
            return ClampRange{.min = 0};
        case ActivationFunction::BOUNDED_RELU:
            return ClampRange{0, info.a()};
        case ActivationFunction::LU_BOUNDED_RELU:
            return ClampRange{info.b(), info.a()};
        default:
            return std::nullopt;
    }
}
} // namespace arm_compute
