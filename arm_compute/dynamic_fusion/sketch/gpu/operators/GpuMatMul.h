#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/dynamic_fusion/sketch/attributes/MatMulAttributes.h"
#include "arm_compute/dynamic_fusion/sketch/gpu/GpuOperator.h"
#include "arm_compute/function_info/MatMulInfo.h"

namespace arm_compute::experimental::dynamic_fusion
{
using arm_compute::GpuMatMulSettings;

/// Batched multiplication of matrices of shape (columns, rows). The batch dimensions broadcast.
class TIDEPOOL_EXPORT GpuMatMul final
    : public GpuOperator<GpuMatMul, BinaryInputs, MatMulAttributes, GpuMatMulSettings>
{
public:
    using Attributes = MatMulAttributes;
    using Settings   = GpuMatMulSettings;
};
} // namespace arm_compute::experimental::dynamic_fusion
