#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/Reduction.h"

namespace arm_compute
{
using NEReductionOperation = functions::Reduction<functions::Cpu>;
} // namespace arm_compute
