#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/Reverse.h"

namespace arm_compute
{
using NEReverse = functions::Reverse<functions::Cpu>;
} // namespace arm_compute
