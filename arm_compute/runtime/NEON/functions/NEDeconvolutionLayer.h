#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/DeconvolutionLayer.h"

namespace arm_compute
{
using NEDeconvolutionLayer = functions::DeconvolutionLayer<functions::Cpu>;
} // namespace arm_compute
