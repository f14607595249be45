#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/ElementwiseUnaryLayer.h"

namespace arm_compute
{
using NEFloor = functions::Floor<functions::Cpu>;
} // namespace arm_compute
