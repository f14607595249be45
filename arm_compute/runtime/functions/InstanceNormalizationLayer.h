#pragma once

#include "arm_compute/runtime/functions/Function.h"

namespace arm_compute::functions
{
/// Computes gamma * (x - mean) / sqrt(variance + epsilon) + beta, with the mean and variance of each channel
/// of each image.
template <typename Backend>
class TIDEPOOL_EXPORT InstanceNormalizationLayer : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// @param input Source tensor: F32 or F16, NCHW or NHWC.
    /// @param output Destination with the shape and type of `input`. Null or `input` selects in-place
    ///     execution.
    /// @param gamma,beta Scale and offset, shared by all channels.
    /// @param epsilon Added to the variance.
    /// @param use_mixed_precision Has no effect: accumulation is always in F32 or wider.
    void configure(const Tensor *input, Tensor *output, float gamma = 1.0f, float beta = 0.0f,
                   float epsilon = 1e-12f, bool use_mixed_precision = true);

    static Status validate(const ITensorInfo *input, const ITensorInfo *output, float gamma = 1.0f,
                           float beta = 0.0f, float epsilon = 1e-12f, bool use_mixed_precision = true);
};
} // namespace arm_compute::functions
