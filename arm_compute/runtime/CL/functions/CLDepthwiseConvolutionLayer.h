#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/DepthwiseConvolutionLayer.h"

namespace arm_compute
{
using CLDepthwiseConvolutionLayer = functions::OnOpenCl<functions::DepthwiseConvolutionLayer>;
} // namespace arm_compute
