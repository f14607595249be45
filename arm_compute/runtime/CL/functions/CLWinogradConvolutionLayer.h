#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/WinogradConvolutionLayer.h"

namespace arm_compute
{
using CLWinogradConvolutionLayer = functions::OnOpenCl<functions::WinogradConvolutionLayer>;
} // namespace arm_compute
