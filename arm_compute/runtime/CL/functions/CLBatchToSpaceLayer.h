#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/BatchToSpaceLayer.h"

namespace arm_compute
{
using CLBatchToSpaceLayer = functions::WithCompileContext<
    functions::BatchToSpaceLayer<functions::Cl>,
    std::tuple<const ICLTensor *, std::int32_t, std::int32_t, ICLTensor *, const CropInfo &>>;
} // namespace arm_compute
