#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/PadLayer.h"

namespace arm_compute
{
using CLPadLayer = functions::OnOpenCl<functions::PadLayer>;
} // namespace arm_compute
