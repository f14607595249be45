#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/DepthwiseConvolutionLayer.h"

namespace arm_compute
{
using NEDepthwiseConvolutionLayer = functions::DepthwiseConvolutionLayer<functions::Cpu>;
} // namespace arm_compute
