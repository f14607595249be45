#pragma once

#include "arm_compute/runtime/functions/Function.h"

namespace arm_compute::functions
{
/// Copies a tensor. The source and destination may have different padding.
template <typename Backend>
class TIDEPOOL_EXPORT Copy : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// @param input Source tensor of any data type.
    /// @param output Destination with the shape and type of `input`.
    void configure(const Tensor *input, Tensor *output);

    static Status validate(const ITensorInfo *input, const ITensorInfo *output);
};
} // namespace arm_compute::functions
