#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/Logical.h"

namespace arm_compute
{
using CLLogicalAnd = functions::OnOpenCl<functions::LogicalAnd>;
} // namespace arm_compute
