#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/Tile.h"

namespace arm_compute
{
using NETile = functions::Tile<functions::Cpu>;
} // namespace arm_compute
