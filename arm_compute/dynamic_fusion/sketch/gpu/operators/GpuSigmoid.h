#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/dynamic_fusion/sketch/gpu/GpuOperator.h"

namespace arm_compute::experimental::dynamic_fusion
{
/// 1 / (1 + exp(-x))
class TIDEPOOL_EXPORT GpuSigmoid final : public GpuOperator<GpuSigmoid, UnaryInputs>
{
};
} // namespace arm_compute::experimental::dynamic_fusion
