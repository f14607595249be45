#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/ConvertFullyConnectedWeights.h"

namespace arm_compute
{
using NEConvertFullyConnectedWeights = functions::ConvertFullyConnectedWeights<functions::Cpu>;
} // namespace arm_compute
