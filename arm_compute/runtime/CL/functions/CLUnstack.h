#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/Unstack.h"

namespace arm_compute
{
using CLUnstack = functions::OnOpenCl<functions::Unstack>;
} // namespace arm_compute
