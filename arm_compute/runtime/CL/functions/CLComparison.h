#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/Comparison.h"

namespace arm_compute
{
using CLComparison   = functions::OnOpenCl<functions::Comparison>;
using CLEqual        = functions::OnOpenCl<functions::Equal>;
using CLNotEqual     = functions::OnOpenCl<functions::NotEqual>;
using CLGreater      = functions::OnOpenCl<functions::Greater>;
using CLGreaterEqual = functions::OnOpenCl<functions::GreaterEqual>;
using CLLess         = functions::OnOpenCl<functions::Less>;
using CLLessEqual    = functions::OnOpenCl<functions::LessEqual>;
} // namespace arm_compute
