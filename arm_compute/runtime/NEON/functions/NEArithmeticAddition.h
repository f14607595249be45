#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/ArithmeticAddition.h"

namespace arm_compute
{
using NEArithmeticAddition = functions::ArithmeticAddition<functions::Cpu>;
} // namespace arm_compute
