#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/Reduction.h"

namespace arm_compute
{
using CLReductionOperation = functions::OnOpenCl<functions::Reduction>;
} // namespace arm_compute
