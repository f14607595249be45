#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/CL/functions/CLArithmeticAddition.h"
#include "arm_compute/runtime/CL/functions/CLArithmeticSubtraction.h"
#include "arm_compute/runtime/functions/ElementwiseOperations.h"

namespace arm_compute
{
using CLElementwiseMax         = functions::OnOpenCl<functions::ElementwiseMax>;
using CLElementwiseMin         = functions::OnOpenCl<functions::ElementwiseMin>;
using CLElementwiseSquaredDiff = functions::OnOpenCl<functions::ElementwiseSquaredDiff>;
using CLArithmeticDivision     = functions::OnOpenCl<functions::ElementwiseDivision>;
using CLElementwisePower       = functions::OnOpenCl<functions::ElementwisePower>;
} // namespace arm_compute
