#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/DepthConvertLayer.h"

namespace arm_compute
{
using CLDepthConvertLayer = functions::OnOpenCl<functions::DepthConvertLayer>;
} // namespace arm_compute
