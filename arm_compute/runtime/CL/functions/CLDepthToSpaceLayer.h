#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/DepthToSpaceLayer.h"

namespace arm_compute
{
using CLDepthToSpaceLayer = functions::OnOpenCl<functions::DepthToSpaceLayer>;
} // namespace arm_compute
