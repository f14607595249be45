#pragma once

#include "arm_compute/core/PixelValue.h"
#include "arm_compute/runtime/functions/Function.h"

namespace arm_compute::functions
{
/// Sets every element of a tensor to a constant.
template <typename Backend>
class TIDEPOOL_EXPORT Fill : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// @param tensor Destination of any data type. Its shape and type must already be set.
    /// @param constant_value The stored element value; for a quantized type, the raw integer.
    void configure(Tensor *tensor, const PixelValue &constant_value);

    static Status validate(const ITensorInfo *tensor, const PixelValue &constant_value);
};
} // namespace arm_compute::functions
