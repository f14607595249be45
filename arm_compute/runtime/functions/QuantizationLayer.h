#pragma once

#include "arm_compute/runtime/functions/Function.h"

namespace arm_compute::functions
{
/// Computes round(input / scale) + offset with saturation. Ties round to even, and NaN gives the offset.
template <typename Backend>
class TIDEPOOL_EXPORT QuantizationLayer : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// @param input Source tensor: F32, F16, QASYMM8 or QASYMM8_SIGNED.
    /// @param output Destination of any quantized type, which supplies the scale and offset.
    ///     QSYMM8_PER_CHANNEL has one scale per index of the channel dimension of the input's data layout.
    void configure(const Tensor *input, Tensor *output);

    static Status validate(const ITensorInfo *input, const ITensorInfo *output);
};
} // namespace arm_compute::functions
