#pragma once

#include "arm_compute/runtime/functions/Function.h"

namespace arm_compute::functions
{
/// Multiplies each input row by a weight matrix, and adds a bias.
template <typename Backend>
class TIDEPOOL_EXPORT FullyConnectedLayer : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// @param input F32, F16, QASYMM8 or QASYMM8_SIGNED, of shape (K, batch...). Otherwise its first three
    ///     dimensions are flattened to K, in the order of `fc_info.weights_trained_layout`.
    /// @param weights (K, N), or (N, K) as `fc_info` specifies. Data types as for ConvolutionLayer.
    /// @param biases Shape (N), or null. Data types as for ConvolutionLayer.
    /// @param output Destination of shape (N, batch...).
    /// @param fc_info Fused activation and weight layout.
    /// @param weights_info As for ConvolutionLayer.
    void configure(const Tensor *input, const Tensor *weights, const Tensor *biases, Tensor *output,
                   const FullyConnectedLayerInfo &fc_info = {}, const WeightsInfo &weights_info = {});

    static Status validate(const ITensorInfo *input, const ITensorInfo *weights, const ITensorInfo *biases,
                           const ITensorInfo *output, const FullyConnectedLayerInfo &fc_info = {},
                           const WeightsInfo &weights_info = {});
};
} // namespace arm_compute::functions
