#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/ConcatenateLayer.h"

namespace arm_compute
{
using NEConcatenateLayer = functions::ConcatenateLayer<functions::Cpu>;
} // namespace arm_compute
