#pragma once

#include "arm_compute/runtime/functions/Function.h"

namespace arm_compute::functions
{
/// Copies the elements of a tensor, in order, into another shape.
template <typename Backend>
class TIDEPOOL_EXPORT ReshapeLayer : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// @param input Source tensor of any data type.
    /// @param output Destination, whose shape must already be set, with the element count and type of
    ///     `input`.
    void configure(const Tensor *input, Tensor *output);

    static Status validate(const ITensorInfo *input, const ITensorInfo *output);
};
} // namespace arm_compute::functions
