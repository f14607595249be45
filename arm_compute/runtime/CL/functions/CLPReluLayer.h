#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/PReluLayer.h"

namespace arm_compute
{
using CLPReluLayer = functions::OnOpenCl<functions::PReluLayer>;
} // namespace arm_compute
