#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/ReshapeLayer.h"

namespace arm_compute
{
using NEReshapeLayer = functions::ReshapeLayer<functions::Cpu>;
} // namespace arm_compute
