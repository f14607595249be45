#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/Cast.h"

namespace arm_compute
{
using CLCast = functions::OnOpenCl<functions::Cast>;
} // namespace arm_compute
