#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/L2NormalizeLayer.h"

namespace arm_compute
{
using CLL2NormalizeLayer = functions::OnOpenCl<functions::L2NormalizeLayer>;
} // namespace arm_compute
