#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/PadLayer.h"

namespace arm_compute
{
using NEPadLayer = functions::PadLayer<functions::Cpu>;
} // namespace arm_compute
