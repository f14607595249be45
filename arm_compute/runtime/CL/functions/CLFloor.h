#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/ElementwiseUnaryLayer.h"

namespace arm_compute
{
using CLFloor = functions::OnOpenCl<functions::Floor>;
} // namespace arm_compute
