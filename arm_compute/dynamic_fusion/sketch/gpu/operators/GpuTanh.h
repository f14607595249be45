#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/dynamic_fusion/sketch/gpu/GpuOperator.h"

namespace arm_compute::experimental::dynamic_fusion
{
/// The hyperbolic tangent.
class TIDEPOOL_EXPORT GpuTanh final : public GpuOperator<GpuTanh, UnaryInputs>
{
};
} // namespace arm_compute::experimental::dynamic_fusion
