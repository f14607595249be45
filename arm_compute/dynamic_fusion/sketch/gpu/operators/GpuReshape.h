#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/dynamic_fusion/sketch/attributes/ReshapeAttributes.h"
#include "arm_compute/dynamic_fusion/sketch/gpu/GpuOperator.h"

namespace arm_compute::experimental::dynamic_fusion
{
/// Reshapes a tensor. It needs no kernel unless padding prevents a view, but ends a fusion group.
class TIDEPOOL_EXPORT GpuReshape final : public GpuOperator<GpuReshape, UnaryInputs, ReshapeAttributes>
{
public:
    using Attributes = ReshapeAttributes;
};
} // namespace arm_compute::experimental::dynamic_fusion
