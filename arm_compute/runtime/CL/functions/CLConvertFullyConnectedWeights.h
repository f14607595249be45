#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/ConvertFullyConnectedWeights.h"

namespace arm_compute
{
using CLConvertFullyConnectedWeights = functions::OnOpenCl<functions::ConvertFullyConnectedWeights>;
} // namespace arm_compute
