#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/Select.h"

namespace arm_compute
{
using CLSelect = functions::OnOpenCl<functions::Select>;
} // namespace arm_compute
