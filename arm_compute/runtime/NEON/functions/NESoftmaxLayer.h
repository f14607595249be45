#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/SoftmaxLayer.h"

namespace arm_compute
{
using NESoftmaxLayer    = functions::SoftmaxLayer<functions::Cpu>;
using NELogSoftmaxLayer = functions::LogSoftmaxLayer<functions::Cpu>;
} // namespace arm_compute
