#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/Transpose.h"

namespace arm_compute
{
using CLTranspose = functions::OnOpenCl<functions::Transpose>;
} // namespace arm_compute
