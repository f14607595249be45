#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/FuseBatchNormalization.h"

namespace arm_compute
{
using NEFuseBatchNormalization = functions::FuseBatchNormalization<functions::Cpu>;
} // namespace arm_compute
