#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/DepthConvertLayer.h"

namespace arm_compute
{
using NEDepthConvertLayer = functions::DepthConvertLayer<functions::Cpu>;
} // namespace arm_compute
