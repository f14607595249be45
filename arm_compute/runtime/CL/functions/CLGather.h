#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/Gather.h"

namespace arm_compute
{
using CLGather = functions::OnOpenCl<functions::Gather>;
} // namespace arm_compute
