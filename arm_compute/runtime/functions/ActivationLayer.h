#pragma once

#include "arm_compute/runtime/functions/Function.h"

namespace arm_compute::functions
{
/// Applies an activation function elementwise.
template <typename Backend>
class TIDEPOOL_EXPORT ActivationLayer : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// @param input Source tensor: F32, F16, QASYMM8, QASYMM8_SIGNED.
    /// @param output Destination with the shape of `input`. Null or `input` selects in-place execution.
    /// @param act_info The activation function and its parameters.
    void configure(const Tensor *input, Tensor *output, const ActivationLayerInfo &act_info);

    static Status validate(const ITensorInfo *input, const ITensorInfo *output,
                           const ActivationLayerInfo &act_info);
};
} // namespace arm_compute::functions
