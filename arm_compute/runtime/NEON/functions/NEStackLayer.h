#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/StackLayer.h"

namespace arm_compute
{
using NEStackLayer = functions::StackLayer<functions::Cpu>;
} // namespace arm_compute
