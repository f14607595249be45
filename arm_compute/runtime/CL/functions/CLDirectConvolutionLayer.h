#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/DirectConvolutionLayer.h"

namespace arm_compute
{
using CLDirectConvolutionLayer = functions::OnOpenCl<functions::DirectConvolutionLayer>;
} // namespace arm_compute
