#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/FlattenLayer.h"

namespace arm_compute
{
using CLFlattenLayer = functions::OnOpenCl<functions::FlattenLayer>;
} // namespace arm_compute
