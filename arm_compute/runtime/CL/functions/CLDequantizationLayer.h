#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/DequantizationLayer.h"

namespace arm_compute
{
using CLDequantizationLayer = functions::OnOpenCl<functions::DequantizationLayer>;
} // namespace arm_compute
