#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/ArgMinMaxLayer.h"

namespace arm_compute
{
using NEArgMinMaxLayer = functions::ArgMinMaxLayer<functions::Cpu>;
} // namespace arm_compute
