#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/ElementwiseUnaryLayer.h"

namespace arm_compute
{
using CLRsqrtLayer = functions::OnOpenCl<functions::RsqrtLayer>;
using CLExpLayer   = functions::OnOpenCl<functions::ExpLayer>;
using CLNegLayer   = functions::OnOpenCl<functions::NegLayer>;
using CLLogLayer   = functions::OnOpenCl<functions::LogLayer>;
using CLAbsLayer   = functions::OnOpenCl<functions::AbsLayer>;
using CLRoundLayer = functions::OnOpenCl<functions::RoundLayer>;
using CLSinLayer   = functions::OnOpenCl<functions::SinLayer>;
} // namespace arm_compute
