#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/QuantizationLayer.h"

namespace arm_compute
{
using NEQuantizationLayer = functions::QuantizationLayer<functions::Cpu>;
} // namespace arm_compute
