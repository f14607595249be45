#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/InstanceNormalizationLayer.h"

namespace arm_compute
{
using NEInstanceNormalizationLayer = functions::InstanceNormalizationLayer<functions::Cpu>;
} // namespace arm_compute
