#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/Fill.h"

namespace arm_compute
{
using NEFill = functions::Fill<functions::Cpu>;
} // namespace arm_compute
