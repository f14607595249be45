#pragma once

#include "arm_compute/dynamic_fusion/sketch/gpu/GpuOperator.h"

#pragma GCC visibility push(default)
namespace arm_compute::experimental::dynamic_fusion
{
/// Either input may broadcast. Integers wrap.
class GpuSub final : public GpuOperator<GpuSub, BinaryInputs>
{
};
} // namespace arm_compute::experimental::dynamic_fusion
#pragma GCC visibility pop
