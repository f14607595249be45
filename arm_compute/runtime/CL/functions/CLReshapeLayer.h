#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/ReshapeLayer.h"

namespace arm_compute
{
using CLReshapeLayer = functions::OnOpenCl<functions::ReshapeLayer>;
} // namespace arm_compute
