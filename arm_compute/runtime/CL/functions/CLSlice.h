#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/Slice.h"

namespace arm_compute
{
using CLSlice = functions::OnOpenCl<functions::Slice>;
} // namespace arm_compute
