#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/MatMul.h"

namespace arm_compute
{
using NEMatMul = functions::MatMul<functions::Cpu>;
} // namespace arm_compute
