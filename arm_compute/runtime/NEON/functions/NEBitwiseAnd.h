#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/Logical.h"

namespace arm_compute
{
using NEBitwiseAnd = functions::BitwiseAnd<functions::Cpu>;
} // namespace arm_compute
