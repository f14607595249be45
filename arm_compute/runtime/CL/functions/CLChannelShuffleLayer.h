#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/ChannelShuffleLayer.h"

namespace arm_compute
{
using CLChannelShuffleLayer = functions::OnOpenCl<functions::ChannelShuffleLayer>;
} // namespace arm_compute
