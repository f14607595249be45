#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/Logical.h"

namespace arm_compute
{
using CLBitwiseNot = functions::OnOpenCl<functions::BitwiseNot>;
} // namespace arm_compute
