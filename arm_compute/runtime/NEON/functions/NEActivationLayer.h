#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/ActivationLayer.h"

namespace arm_compute
{
using NEActivationLayer = functions::ActivationLayer<functions::Cpu>;
} // namespace arm_compute
