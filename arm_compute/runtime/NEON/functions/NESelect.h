#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/Select.h"

namespace arm_compute
{
using NESelect = functions::Select<functions::Cpu>;
} // namespace arm_compute
