#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/DeconvolutionLayer.h"

namespace arm_compute
{
using CLDeconvolutionLayer =
    functions::WithCompileContext<functions::DeconvolutionLayer<functions::Cl>,
                                  std::tuple<const ICLTensor *, const ICLTensor *, const ICLTensor *,
                                             ICLTensor *, const PadStrideInfo &, const WeightsInfo &>>;
} // namespace arm_compute
