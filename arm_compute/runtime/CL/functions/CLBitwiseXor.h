#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/Logical.h"

namespace arm_compute
{
using CLBitwiseXor = functions::OnOpenCl<functions::BitwiseXor>;
} // namespace arm_compute
