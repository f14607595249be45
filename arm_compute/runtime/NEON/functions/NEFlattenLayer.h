#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/FlattenLayer.h"

namespace arm_compute
{
using NEFlattenLayer = functions::FlattenLayer<functions::Cpu>;
} // namespace arm_compute
