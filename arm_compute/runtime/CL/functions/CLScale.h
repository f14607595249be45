#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/Scale.h"

namespace arm_compute
{
using CLScale = functions::OnOpenCl<functions::Scale>;
} // namespace arm_compute
