#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/Scale.h"

namespace arm_compute
{
using NEScale = functions::Scale<functions::Cpu>;
} // namespace arm_compute
