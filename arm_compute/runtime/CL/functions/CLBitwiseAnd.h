#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/Logical.h"

namespace arm_compute
{
using CLBitwiseAnd = functions::OnOpenCl<functions::BitwiseAnd>;
} // namespace arm_compute
