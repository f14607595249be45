#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/GEMMConv2d.h"

namespace arm_compute
{
using CLGEMMConv2d = functions::OnOpenCl<functions::GEMMConv2d>;
} // namespace arm_compute
