#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/GEMM.h"

namespace arm_compute
{
using CLGEMM = functions::OnOpenCl<functions::GEMM>;
} // namespace arm_compute
