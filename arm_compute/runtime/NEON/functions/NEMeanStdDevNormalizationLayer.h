#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/MeanStdDevNormalizationLayer.h"

namespace arm_compute
{
using NEMeanStdDevNormalizationLayer = functions::MeanStdDevNormalizationLayer<functions::Cpu>;
} // namespace arm_compute
