#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/BatchNormalizationLayer.h"

namespace arm_compute
{
using CLBatchNormalizationLayer = functions::OnOpenCl<functions::BatchNormalizationLayer>;
} // namespace arm_compute
