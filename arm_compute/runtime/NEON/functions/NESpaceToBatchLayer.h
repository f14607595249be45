#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/SpaceToBatchLayer.h"

namespace arm_compute
{
using NESpaceToBatchLayer = functions::SpaceToBatchLayer<functions::Cpu>;
} // namespace arm_compute
