#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/PixelWiseMultiplication.h"

namespace arm_compute
{
using NEPixelWiseMultiplication = functions::PixelWiseMultiplication<functions::Cpu>;
} // namespace arm_compute
