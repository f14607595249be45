#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/FullyConnectedLayer.h"

namespace arm_compute
{
using CLFullyConnectedLayer = functions::OnOpenCl<functions::FullyConnectedLayer>;
} // namespace arm_compute
