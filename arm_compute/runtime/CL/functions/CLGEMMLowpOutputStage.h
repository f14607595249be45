#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/GEMMLowpOutputStage.h"

namespace arm_compute
{
using CLGEMMLowpOutputStage = functions::OnOpenCl<functions::GEMMLowpOutputStage>;
} // namespace arm_compute
