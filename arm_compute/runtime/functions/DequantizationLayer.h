#pragma once

#include "arm_compute/runtime/functions/Function.h"

namespace arm_compute::functions
{
/// Computes (input - offset) * scale elementwise.
template <typename Backend>
class TIDEPOOL_EXPORT DequantizationLayer : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// @param input Source tensor of any quantized type. QSYMM8_PER_CHANNEL has one scale per index of the
    ///     channel dimension of its data layout.
    /// @param output Destination with the shape of `input`: F32 or F16.
    void configure(const Tensor *input, Tensor *output);

    static Status validate(const ITensorInfo *input, const ITensorInfo *output);
};
} // namespace arm_compute::functions
