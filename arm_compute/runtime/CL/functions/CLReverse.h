#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/Reverse.h"

namespace arm_compute
{
using CLReverse = functions::OnOpenCl<functions::Reverse>;
} // namespace arm_compute
