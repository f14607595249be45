#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/Slice.h"

namespace arm_compute
{
using NESlice = functions::Slice<functions::Cpu>;
} // namespace arm_compute
