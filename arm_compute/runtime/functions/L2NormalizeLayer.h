#pragma once

#include "arm_compute/runtime/functions/Function.h"

#include <type_traits>

namespace arm_compute::functions
{
/// Computes x / sqrt(max(sum(x * x), epsilon)) along one axis.
template <typename Backend>
class TIDEPOOL_EXPORT L2NormalizeLayer : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// @param input Source tensor: F32 or F16.
    /// @param output Destination with the shape and type of `input`. It may be `input`.
    /// @param axis Dimension to normalize. A negative value is relative to 3, regardless of the rank.
    /// @param epsilon Lower bound of the sum of squares.
    void configure(const Tensor *input, Tensor *output, int axis,
                   float epsilon = std::is_same_v<Backend, Cpu> ? 1e-6f : 1e-12f);

    static Status validate(const ITensorInfo *input, const ITensorInfo *output, int axis,
                           float epsilon = std::is_same_v<Backend, Cpu> ? 1e-6f : 1e-12f);
};
} // namespace arm_compute::functions
