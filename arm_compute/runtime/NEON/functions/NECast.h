#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/Cast.h"

namespace arm_compute
{
using NECast = functions::Cast<functions::Cpu>;
} // namespace arm_compute
