#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/Logical.h"

namespace arm_compute
{
using CLLogicalOr = functions::OnOpenCl<functions::LogicalOr>;
} // namespace arm_compute
