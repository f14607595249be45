#pragma once

#include "arm_compute/runtime/functions/Function.h"

namespace arm_compute::functions
{
/// Folds a batch normalization into the weights and bias of the preceding convolution.
template <typename Backend>
class TIDEPOOL_EXPORT FuseBatchNormalization : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// @param input_weights Convolution weights: F32 or F16. All other tensors have the same type.
    /// @param bn_mean,bn_var Mean and variance per output channel.
    /// @param fused_weights Destination for the weights, or null to overwrite `input_weights`.
    /// @param fused_bias Destination for the bias, or null to overwrite `input_bias`.
    /// @param input_bias Convolution bias, or null for 0.
    /// @param bn_beta Offset per output channel, or null for 0.
    /// @param bn_gamma Scale per output channel, or null for 1.
    /// @param epsilon Added to the variance.
    /// @param fbn_type Whether `input_weights` belong to a regular or a depthwise convolution.
    void configure(const Tensor *input_weights, const Tensor *bn_mean, const Tensor *bn_var,
                   Tensor *fused_weights, Tensor *fused_bias, const Tensor *input_bias = nullptr,
                   const Tensor *bn_beta = nullptr, const Tensor *bn_gamma = nullptr, float epsilon = 0.001f,
                   FuseBatchNormalizationType fbn_type = FuseBatchNormalizationType::CONVOLUTION);

    static Status validate(const ITensorInfo *input_weights, const ITensorInfo *bn_mean,
                           const ITensorInfo *bn_var, const ITensorInfo *fused_weights,
                           const ITensorInfo *fused_bias, const ITensorInfo *input_bias = nullptr,
                           const ITensorInfo *bn_beta = nullptr, const ITensorInfo *bn_gamma = nullptr,
                           float                      epsilon  = 0.001f,
                           FuseBatchNormalizationType fbn_type = FuseBatchNormalizationType::CONVOLUTION);
};
} // namespace arm_compute::functions
