#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/MeanStdDevNormalizationLayer.h"

namespace arm_compute
{
using CLMeanStdDevNormalizationLayer = functions::OnOpenCl<functions::MeanStdDevNormalizationLayer>;
} // namespace arm_compute
