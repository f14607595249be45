#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/ActivationLayer.h"

namespace arm_compute
{
using CLActivationLayer = functions::OnOpenCl<functions::ActivationLayer>;
} // namespace arm_compute
