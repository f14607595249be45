#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/SpaceToDepthLayer.h"

namespace arm_compute
{
using CLSpaceToDepthLayer = functions::OnOpenCl<functions::SpaceToDepthLayer>;
} // namespace arm_compute
