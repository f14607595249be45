#pragma once

#include "arm_compute/runtime/functions/Function.h"

namespace arm_compute::functions
{
/// Computes gamma * (x - mean) / sqrt(var + epsilon) + beta per channel.
template <typename Backend>
class TIDEPOOL_EXPORT BatchNormalizationLayer : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// @param input Source tensor: F32 or F16, NCHW or NHWC.
    /// @param output Destination with the shape and type of `input`. Null or `input` selects in-place
    ///     execution.
    /// @param mean,var Per-channel mean and variance, of shape (C) and the type of `input`.
    /// @param beta Per-channel offset of shape (C), or null for 0.
    /// @param gamma Per-channel scale of shape (C), or null for 1.
    /// @param epsilon Added to the variance.
    /// @param act_info Fused activation.
    void configure(const Tensor *input, Tensor *output, const Tensor *mean, const Tensor *var,
                   const Tensor *beta = nullptr, const Tensor *gamma = nullptr, float epsilon = 0.001f,
                   const ActivationLayerInfo &act_info = {});

    static Status validate(const ITensorInfo *input, const ITensorInfo *output, const ITensorInfo *mean,
                           const ITensorInfo *var, const ITensorInfo *beta = nullptr,
                           const ITensorInfo *gamma = nullptr, float epsilon = 0.001f,
                           const ActivationLayerInfo &act_info = {});
};
} // namespace arm_compute::functions
