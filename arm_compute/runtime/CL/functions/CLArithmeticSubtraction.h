#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/ArithmeticSubtraction.h"

namespace arm_compute
{
using CLArithmeticSubtraction = functions::OnOpenCl<functions::ArithmeticSubtraction>;
} // namespace arm_compute
