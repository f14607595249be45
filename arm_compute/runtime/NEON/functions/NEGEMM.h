#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/GEMM.h"

namespace arm_compute
{
using NEGEMM = functions::GEMM<functions::Cpu>;
} // namespace arm_compute
