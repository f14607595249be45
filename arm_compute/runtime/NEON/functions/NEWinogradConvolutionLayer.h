#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/WinogradConvolutionLayer.h"

namespace arm_compute
{
using NEWinogradConvolutionLayer = functions::WinogradConvolutionLayer<functions::Cpu>;
} // namespace arm_compute
