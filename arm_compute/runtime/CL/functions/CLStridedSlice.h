#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/StridedSlice.h"

namespace arm_compute
{
using CLStridedSlice = functions::OnOpenCl<functions::StridedSlice>;
} // namespace arm_compute
