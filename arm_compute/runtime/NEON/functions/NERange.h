#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/Range.h"

namespace arm_compute
{
using NERange = functions::Range<functions::Cpu>;
} // namespace arm_compute
