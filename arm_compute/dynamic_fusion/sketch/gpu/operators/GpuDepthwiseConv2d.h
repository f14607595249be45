#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/dynamic_fusion/sketch/attributes/DepthwiseConv2dAttributes.h"
#include "arm_compute/dynamic_fusion/sketch/gpu/GpuOperator.h"

namespace arm_compute::experimental::dynamic_fusion
{
/// Convolves each channel of `src` with its own `weights`, and adds `bias` unless that is null.
class TIDEPOOL_EXPORT GpuDepthwiseConv2d final
    : public GpuOperator<GpuDepthwiseConv2d, WeightedInputs, DepthwiseConv2dAttributes>
{
public:
    using Attributes = DepthwiseConv2dAttributes;
};
} // namespace arm_compute::experimental::dynamic_fusion
