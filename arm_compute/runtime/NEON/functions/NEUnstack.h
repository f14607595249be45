#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/Unstack.h"

namespace arm_compute
{
using NEUnstack = functions::Unstack<functions::Cpu>;
} // namespace arm_compute
