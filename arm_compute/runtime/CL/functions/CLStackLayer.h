#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/StackLayer.h"

namespace arm_compute
{
using CLStackLayer = functions::OnOpenCl<functions::StackLayer>;
} // namespace arm_compute
