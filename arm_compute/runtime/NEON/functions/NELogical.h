#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/Logical.h"

namespace arm_compute
{
using NELogicalAnd = functions::LogicalAnd<functions::Cpu>;
using NELogicalOr  = functions::LogicalOr<functions::Cpu>;
using NELogicalNot = functions::LogicalNot<functions::Cpu>;
} // namespace arm_compute
