#pragma once

#include "src/gpu/cl/Kernel.h"
#include "src/gpu/cl/kernels/layout/CopyArguments.h"

namespace arm_compute::gpu
{
/// Copies between two tensors of the same shape and type, with any strides.
class StridedCopy
{
public:
    struct Plan
    {
        CopyArguments arguments{};
        Grid          grid;
        bool          transposes = false;
    };

    explicit StridedCopy(const Context &context);

    Plan plan(const TensorDesc &src, const TensorDesc &dst) const;
    void run(const Plan &plan, View src, View dst) const;

private:
    int    _tile_bits;
    Kernel _row_kernel;
    Kernel _transpose_kernel;
};
} // namespace arm_compute::gpu
