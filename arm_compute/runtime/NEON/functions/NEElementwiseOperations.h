#pragma once

#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/functions/Comparison.h"
#include "arm_compute/runtime/functions/ElementwiseOperations.h"

namespace arm_compute
{
using NEElementwiseMax         = functions::ElementwiseMax<functions::Cpu>;
using NEElementwiseMin         = functions::ElementwiseMin<functions::Cpu>;
using NEElementwiseSquaredDiff = functions::ElementwiseSquaredDiff<functions::Cpu>;
using NEElementwiseDivision    = functions::ElementwiseDivision<functions::Cpu>;
using NEElementwisePower       = functions::ElementwisePower<functions::Cpu>;
using NEElementwiseComparison  = functions::Comparison<functions::Cpu>;
using NEEqual                  = functions::Equal<functions::Cpu>;
using NENotEqual               = functions::NotEqual<functions::Cpu>;
using NEGreater                = functions::Greater<functions::Cpu>;
using NEGreaterEqual           = functions::GreaterEqual<functions::Cpu>;
using NELess                   = functions::Less<functions::Cpu>;
using NELessEqual              = functions::LessEqual<functions::Cpu>;
} // namespace arm_compute
