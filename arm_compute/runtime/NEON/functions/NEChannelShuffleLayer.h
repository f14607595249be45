#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/ChannelShuffleLayer.h"

namespace arm_compute
{
using NEChannelShuffleLayer = functions::ChannelShuffleLayer<functions::Cpu>;
} // namespace arm_compute
