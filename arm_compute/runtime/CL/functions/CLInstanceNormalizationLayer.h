#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/InstanceNormalizationLayer.h"

namespace arm_compute
{
using CLInstanceNormalizationLayer = functions::OnOpenCl<functions::InstanceNormalizationLayer>;
} // namespace arm_compute
