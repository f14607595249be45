#pragma once

#include "arm_compute/runtime/functions/Function.h"

namespace arm_compute::functions
{
/// Generates the 1-D sequence start, start + step, ..., excluding `end`. It must not be empty.
template <typename Backend>
class TIDEPOOL_EXPORT Range : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// @param output Destination, whose data type must already be set: F32, F16, QASYMM8, QASYMM8_SIGNED or
    ///     an integer type of up to 32 bits. Values are converted as by Cast, with saturation.
    /// @param start,end,step First value, exclusive limit and increment.
    void configure(Tensor *output, float start, float end, float step = 1.0f);

    static Status validate(const ITensorInfo *output, float start, float end, float step = 1.0f);
};
} // namespace arm_compute::functions
