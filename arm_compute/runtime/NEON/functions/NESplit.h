#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/Split.h"

namespace arm_compute
{
using NESplit = functions::Split<functions::Cpu>;
} // namespace arm_compute
