#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/dynamic_fusion/sketch/attributes/ResizeAttributes.h"
#include "arm_compute/dynamic_fusion/sketch/gpu/GpuOperator.h"

namespace arm_compute::experimental::dynamic_fusion
{
/// Resizes an image, replicating its border.
class TIDEPOOL_EXPORT GpuResize final : public GpuOperator<GpuResize, UnaryInputs, ResizeAttributes>
{
public:
    using Attributes = ResizeAttributes;
};
} // namespace arm_compute::experimental::dynamic_fusion
