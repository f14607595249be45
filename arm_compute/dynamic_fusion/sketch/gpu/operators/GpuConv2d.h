#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/dynamic_fusion/sketch/attributes/Conv2dAttributes.h"
#include "arm_compute/dynamic_fusion/sketch/gpu/GpuOperator.h"

namespace arm_compute::experimental::dynamic_fusion
{
/// Convolves `src` with `weights`, which have its layout, and adds `bias` unless that is null.
class TIDEPOOL_EXPORT GpuConv2d final : public GpuOperator<GpuConv2d, WeightedInputs, Conv2dAttributes>
{
public:
    using Attributes = Conv2dAttributes;
};
} // namespace arm_compute::experimental::dynamic_fusion
