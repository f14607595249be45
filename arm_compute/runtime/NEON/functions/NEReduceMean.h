#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/ReduceMean.h"

namespace arm_compute
{
using NEReduceMean = functions::ReduceMean<functions::Cpu>;
} // namespace arm_compute
