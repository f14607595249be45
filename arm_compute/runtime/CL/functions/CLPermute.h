#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/Permute.h"

namespace arm_compute
{
using CLPermute = functions::OnOpenCl<functions::Permute>;
} // namespace arm_compute
