#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/ArgMinMaxLayer.h"

namespace arm_compute
{
using CLArgMinMaxLayer = functions::OnOpenCl<functions::ArgMinMaxLayer>;
} // namespace arm_compute
