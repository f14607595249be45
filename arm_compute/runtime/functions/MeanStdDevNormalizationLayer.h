#pragma once

#include "arm_compute/runtime/functions/Function.h"

namespace arm_compute::functions
{
/// Computes (x - mean) / sqrt(variance + epsilon), with the mean and variance of each row.
template <typename Backend>
class TIDEPOOL_EXPORT MeanStdDevNormalizationLayer : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// @param input Source tensor of at most three dimensions: F32 or F16.
    /// @param output Destination with the shape and type of `input`. Null or `input` selects in-place
    ///     execution.
    /// @param epsilon Added to the variance.
    void configure(const Tensor *input, Tensor *output = nullptr, float epsilon = 1e-8f);

    static Status validate(const ITensorInfo *input, const ITensorInfo *output = nullptr,
                           float epsilon = 1e-8f);
};
} // namespace arm_compute::functions
