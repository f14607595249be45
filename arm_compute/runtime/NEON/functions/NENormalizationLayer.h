#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/NormalizationLayer.h"

namespace arm_compute
{
using NENormalizationLayer = functions::NormalizationLayer<functions::Cpu>;
} // namespace arm_compute
