#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/ArithmeticSubtraction.h"

namespace arm_compute
{
using NEArithmeticSubtraction = functions::ArithmeticSubtraction<functions::Cpu>;
} // namespace arm_compute
