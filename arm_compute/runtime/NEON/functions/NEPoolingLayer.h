#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/PoolingLayer.h"

namespace arm_compute
{
using NEPoolingLayer = functions::PoolingLayer<functions::Cpu>;
} // namespace arm_compute
