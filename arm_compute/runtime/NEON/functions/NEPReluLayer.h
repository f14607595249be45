#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/PReluLayer.h"

namespace arm_compute
{
using NEPReluLayer = functions::PReluLayer<functions::Cpu>;
} // namespace arm_compute
