#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/BatchToSpaceLayer.h"

namespace arm_compute
{
using NEBatchToSpaceLayer = functions::BatchToSpaceLayer<functions::Cpu>;
} // namespace arm_compute
