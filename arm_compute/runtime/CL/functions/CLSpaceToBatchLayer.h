#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/SpaceToBatchLayer.h"

namespace arm_compute
{
using CLSpaceToBatchLayer = functions::WithCompileContext<
    functions::SpaceToBatchLayer<functions::Cl>,
    std::tuple<const ICLTensor *, int, int, const Size2D &, const Size2D &, ICLTensor *>>;
} // namespace arm_compute
