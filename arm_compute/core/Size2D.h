#pragma once

#include "arm_compute/core/Export.h"

#include <cstddef>
#include <string>

namespace arm_compute
{
class TIDEPOOL_EXPORT Size2D
{
public:
    Size2D() = default;
    Size2D(std::size_t w, std::size_t h) noexcept : width(w), height(h) {}

    std::size_t x() const { return width; }
    std::size_t y() const { return height; }
    std::size_t area() const { return width * height; }

    std::string to_string() const { return std::to_string(width) + 'x' + std::to_string(height); }

    bool operator==(const Size2D &other) const { return width == other.width && height == other.height; }
    bool operator!=(const Size2D &other) const { return !(*this == other); }

    std::size_t width  = 0;
    std::size_t height = 0;
};
} // namespace arm_compute
