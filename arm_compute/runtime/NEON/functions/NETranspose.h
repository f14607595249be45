#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/Transpose.h"

namespace arm_compute
{
using NETranspose = functions::Transpose<functions::Cpu>;
} // namespace arm_compute
