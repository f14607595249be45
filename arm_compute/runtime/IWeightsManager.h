#pragma once

#include "arm_compute/core/Export.h"

namespace arm_compute
{
/// Accepted for ACL compatibility and ignored: each function keeps its own packed weights.
class TIDEPOOL_EXPORT IWeightsManager
{
};
} // namespace arm_compute
