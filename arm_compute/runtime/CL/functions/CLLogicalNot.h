#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/Logical.h"

namespace arm_compute
{
using CLLogicalNot = functions::OnOpenCl<functions::LogicalNot>;
} // namespace arm_compute
