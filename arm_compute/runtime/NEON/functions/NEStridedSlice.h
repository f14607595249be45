#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/StridedSlice.h"

namespace arm_compute
{
using NEStridedSlice = functions::StridedSlice<functions::Cpu>;
} // namespace arm_compute
