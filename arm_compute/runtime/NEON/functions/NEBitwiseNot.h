#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/Logical.h"

namespace arm_compute
{
using NEBitwiseNot = functions::BitwiseNot<functions::Cpu>;
} // namespace arm_compute
