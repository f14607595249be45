#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/GEMMConvolutionLayer.h"

namespace arm_compute
{
using NEGEMMConvolutionLayer = functions::GEMMConvolutionLayer<functions::Cpu>;
} // namespace arm_compute
