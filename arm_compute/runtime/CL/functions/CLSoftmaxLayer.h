#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/SoftmaxLayer.h"

namespace arm_compute
{
using CLSoftmaxLayer    = functions::OnOpenCl<functions::SoftmaxLayer>;
using CLLogSoftmaxLayer = functions::OnOpenCl<functions::LogSoftmaxLayer>;
} // namespace arm_compute
