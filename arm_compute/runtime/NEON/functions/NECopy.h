#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/Copy.h"

namespace arm_compute
{
using NECopy = functions::Copy<functions::Cpu>;
} // namespace arm_compute
