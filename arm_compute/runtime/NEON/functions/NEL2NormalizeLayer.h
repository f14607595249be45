#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/L2NormalizeLayer.h"

namespace arm_compute
{
using NEL2NormalizeLayer = functions::L2NormalizeLayer<functions::Cpu>;
} // namespace arm_compute
