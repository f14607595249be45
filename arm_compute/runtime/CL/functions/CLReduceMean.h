#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/ReduceMean.h"

namespace arm_compute
{
using CLReduceMean = functions::OnOpenCl<functions::ReduceMean>;
} // namespace arm_compute
