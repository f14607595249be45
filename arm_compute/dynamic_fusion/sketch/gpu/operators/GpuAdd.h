#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/dynamic_fusion/sketch/gpu/GpuOperator.h"

namespace arm_compute::experimental::dynamic_fusion
{
/// Computes lhs + rhs, with broadcasting. Integers wrap on overflow.
class TIDEPOOL_EXPORT GpuAdd final : public GpuOperator<GpuAdd, BinaryInputs>
{
};
} // namespace arm_compute::experimental::dynamic_fusion
