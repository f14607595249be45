#pragma once

#include "arm_compute/runtime/functions/Function.h"

namespace arm_compute::functions
{
/// Swaps dimensions 0 and 1 of a tensor.
template <typename Backend>
class TIDEPOOL_EXPORT Transpose : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// @param input Source tensor of any data type.
    /// @param output Destination with the type of `input`.
    void configure(const Tensor *input, Tensor *output);

    static Status validate(const ITensorInfo *input, const ITensorInfo *output);
};
} // namespace arm_compute::functions
