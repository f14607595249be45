#pragma once

#include "arm_compute/core/KernelDescriptors.h"
#include "arm_compute/runtime/functions/Function.h"

namespace arm_compute::functions
{
/// Resizes images. Integer results round to nearest.
template <typename Backend>
class TIDEPOOL_EXPORT Scale : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// @param input Source tensor: F32, F16, QASYMM8, QASYMM8_SIGNED, U8, S8 or S16; NCHW or NHWC.
    /// @param output Destination, whose shape must already be set. It gives the target width and height.
    /// @param info Interpolation, border and sampling options. AREA averages the pixels that an output pixel
    ///     overlaps along a downscaled dimension, and uses the nearest neighbour along any other.
    void configure(const Tensor *input, Tensor *output, const ScaleKernelInfo &info);

    static Status validate(const ITensorInfo *input, const ITensorInfo *output, const ScaleKernelInfo &info);
};
} // namespace arm_compute::functions
