#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/FullyConnectedLayer.h"

namespace arm_compute
{
using NEFullyConnectedLayer = functions::FullyConnectedLayer<functions::Cpu>;
} // namespace arm_compute
