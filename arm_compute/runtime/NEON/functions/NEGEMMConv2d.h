#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/GEMMConv2d.h"

namespace arm_compute
{
using NEGEMMConv2d = functions::GEMMConv2d<functions::Cpu>;
} // namespace arm_compute
