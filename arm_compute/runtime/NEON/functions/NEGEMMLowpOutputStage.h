#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/GEMMLowpOutputStage.h"

namespace arm_compute
{
using NEGEMMLowpOutputStage = functions::GEMMLowpOutputStage<functions::Cpu>;
} // namespace arm_compute
