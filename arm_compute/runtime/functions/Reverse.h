#pragma once

#include "arm_compute/runtime/functions/Function.h"

namespace arm_compute::functions
{
/// Reverses a tensor along one or more axes.
template <typename Backend>
class TIDEPOOL_EXPORT Reverse : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// @param input Source tensor of any data type.
    /// @param output Destination with the shape and type of `input`.
    /// @param axis U32 or S32 vector of up to six dimensions. A negative value is relative to the rank of
    ///     `input`. It is read at the same times as weights; the read waits for the OpenCL queue, and throws
    ///     if a value is out of range.
    /// @param use_inverted_axis If true, axis 0 is the last dimension of `input`.
    void configure(const Tensor *input, Tensor *output, const Tensor *axis, bool use_inverted_axis = false);

    static Status validate(const ITensorInfo *input, const ITensorInfo *output, const ITensorInfo *axis,
                           bool use_inverted_axis = false);
};
} // namespace arm_compute::functions
