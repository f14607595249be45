#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/GEMMLowpMatrixMultiplyCore.h"

namespace arm_compute
{
using CLGEMMLowpMatrixMultiplyCore = functions::OnOpenCl<functions::GEMMLowpMatrixMultiplyCore>;
} // namespace arm_compute
