#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/DepthToSpaceLayer.h"

namespace arm_compute
{
using NEDepthToSpaceLayer = functions::DepthToSpaceLayer<functions::Cpu>;
} // namespace arm_compute
