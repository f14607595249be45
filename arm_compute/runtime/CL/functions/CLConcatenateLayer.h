#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/ConcatenateLayer.h"

namespace arm_compute
{
using CLConcatenateLayer = functions::OnOpenCl<functions::ConcatenateLayer>;
} // namespace arm_compute
