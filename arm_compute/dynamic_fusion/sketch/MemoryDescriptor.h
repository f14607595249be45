#pragma once

#include "arm_compute/core/Export.h"

#include <cstddef>

namespace arm_compute::experimental::dynamic_fusion
{
/// The memory that an auxiliary tensor needs, in bytes.
struct TIDEPOOL_EXPORT AuxMemoryInfo
{
    std::size_t size      = 0;
    std::size_t alignment = 0;
};
} // namespace arm_compute::experimental::dynamic_fusion
