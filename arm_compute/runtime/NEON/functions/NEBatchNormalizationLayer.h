#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/BatchNormalizationLayer.h"

namespace arm_compute
{
using NEBatchNormalizationLayer = functions::BatchNormalizationLayer<functions::Cpu>;
} // namespace arm_compute
