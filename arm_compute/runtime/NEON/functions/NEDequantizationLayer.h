#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/DequantizationLayer.h"

namespace arm_compute
{
using NEDequantizationLayer = functions::DequantizationLayer<functions::Cpu>;
} // namespace arm_compute
