#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/Gather.h"

namespace arm_compute
{
using NEGather = functions::Gather<functions::Cpu>;
} // namespace arm_compute
