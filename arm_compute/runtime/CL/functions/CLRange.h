#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/Range.h"

namespace arm_compute
{
using CLRange = functions::OnOpenCl<functions::Range>;
} // namespace arm_compute
