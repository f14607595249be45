#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/DirectConvolutionLayer.h"

namespace arm_compute
{
using NEDirectConvolutionLayer = functions::DirectConvolutionLayer<functions::Cpu>;
} // namespace arm_compute
