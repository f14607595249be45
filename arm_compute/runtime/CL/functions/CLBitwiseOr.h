#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/Logical.h"

namespace arm_compute
{
using CLBitwiseOr = functions::OnOpenCl<functions::BitwiseOr>;
} // namespace arm_compute
