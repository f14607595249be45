#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/dynamic_fusion/sketch/attributes/ClampAttributes.h"
#include "arm_compute/dynamic_fusion/sketch/gpu/GpuOperator.h"

namespace arm_compute::experimental::dynamic_fusion
{
/// Clamps each element to [min_val, max_val]. NaN propagates.
class TIDEPOOL_EXPORT GpuClamp final : public GpuOperator<GpuClamp, UnaryInputs, ClampAttributes>
{
public:
    using Attributes = ClampAttributes;
};
} // namespace arm_compute::experimental::dynamic_fusion
