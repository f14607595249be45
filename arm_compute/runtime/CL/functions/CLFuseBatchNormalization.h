#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/FuseBatchNormalization.h"

namespace arm_compute
{
using CLFuseBatchNormalization = functions::OnOpenCl<functions::FuseBatchNormalization>;
} // namespace arm_compute
