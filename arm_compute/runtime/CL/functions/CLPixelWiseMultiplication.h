#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/PixelWiseMultiplication.h"

namespace arm_compute
{
using CLPixelWiseMultiplication = functions::OnOpenCl<functions::PixelWiseMultiplication>;
} // namespace arm_compute
