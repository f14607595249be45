#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/ElementwiseUnaryLayer.h"

namespace arm_compute
{
using NERsqrtLayer = functions::RsqrtLayer<functions::Cpu>;
using NEExpLayer   = functions::ExpLayer<functions::Cpu>;
using NENegLayer   = functions::NegLayer<functions::Cpu>;
using NELogLayer   = functions::LogLayer<functions::Cpu>;
using NEAbsLayer   = functions::AbsLayer<functions::Cpu>;
using NERoundLayer = functions::RoundLayer<functions::Cpu>;
using NESinLayer   = functions::SinLayer<functions::Cpu>;
} // namespace arm_compute
