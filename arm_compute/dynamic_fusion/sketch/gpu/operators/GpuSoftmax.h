#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/dynamic_fusion/sketch/attributes/SoftmaxAttributes.h"
#include "arm_compute/dynamic_fusion/sketch/gpu/GpuOperator.h"

namespace arm_compute::experimental::dynamic_fusion
{
/// Softmax or log-softmax. It is never fused with another operator.
class TIDEPOOL_EXPORT GpuSoftmax final : public GpuOperator<GpuSoftmax, UnaryInputs, SoftmaxAttributes>
{
public:
    using Attributes = SoftmaxAttributes;
};
} // namespace arm_compute::experimental::dynamic_fusion
