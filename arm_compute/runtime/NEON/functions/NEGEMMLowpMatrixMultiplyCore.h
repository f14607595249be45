#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/GEMMLowpMatrixMultiplyCore.h"

namespace arm_compute
{
using NEGEMMLowpMatrixMultiplyCore = functions::GEMMLowpMatrixMultiplyCore<functions::Cpu>;
} // namespace arm_compute
