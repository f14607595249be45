#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/Permute.h"

namespace arm_compute
{
using NEPermute = functions::Permute<functions::Cpu>;
} // namespace arm_compute
