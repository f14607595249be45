#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/SpaceToDepthLayer.h"

namespace arm_compute
{
using NESpaceToDepthLayer = functions::SpaceToDepthLayer<functions::Cpu>;
} // namespace arm_compute
