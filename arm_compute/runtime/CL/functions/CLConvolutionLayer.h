#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/ConvolutionLayer.h"

namespace arm_compute
{
using CLConvolutionLayer = functions::OnOpenCl<functions::ConvolutionLayer>;
} // namespace arm_compute
