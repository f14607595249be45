#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/PoolingLayer.h"

namespace arm_compute
{
using CLPoolingLayer = functions::OnOpenCl<functions::PoolingLayer>;
} // namespace arm_compute
