#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/ConvolutionLayer.h"

namespace arm_compute
{
using NEConvolutionLayer = functions::ConvolutionLayer<functions::Cpu>;
} // namespace arm_compute
