#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/NormalizationLayer.h"

namespace arm_compute
{
using CLNormalizationLayer = functions::OnOpenCl<functions::NormalizationLayer>;
} // namespace arm_compute
