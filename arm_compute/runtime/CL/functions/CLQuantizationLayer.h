#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/QuantizationLayer.h"

namespace arm_compute
{
using CLQuantizationLayer = functions::OnOpenCl<functions::QuantizationLayer>;
} // namespace arm_compute
