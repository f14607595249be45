#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/Split.h"

namespace arm_compute
{
using CLSplit = functions::OnOpenCl<functions::Split>;
} // namespace arm_compute
