#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/ArithmeticAddition.h"

namespace arm_compute
{
using CLArithmeticAddition = functions::OnOpenCl<functions::ArithmeticAddition>;
} // namespace arm_compute
