#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/dynamic_fusion/sketch/attributes/CastAttributes.h"
#include "arm_compute/dynamic_fusion/sketch/gpu/GpuOperator.h"

namespace arm_compute::experimental::dynamic_fusion
{
/// Converts among the types that CLCast takes.
class TIDEPOOL_EXPORT GpuCast final : public GpuOperator<GpuCast, UnaryInputs, CastAttributes>
{
public:
    using Attributes = CastAttributes;
};
} // namespace arm_compute::experimental::dynamic_fusion
