#pragma once

#include "arm_compute/runtime/functions/Function.h"

namespace arm_compute::functions
{
/// Computes exp(beta * x) / sum(exp(beta * x)) along one axis.
template <typename Backend>
class TIDEPOOL_EXPORT SoftmaxLayer : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// @param input Source tensor: F32, F16, QASYMM8 or QASYMM8_SIGNED.
    /// @param output Destination with the shape of `input`. It may be `input`.
    /// @param beta Scale factor of the exponent.
    /// @param axis Dimension to normalize. A negative value is relative to the current rank of `input`.
    void configure(const Tensor *input, Tensor *output, float beta = 1.0f, std::int32_t axis = 0);

    static Status validate(const ITensorInfo *input, const ITensorInfo *output, float beta = 1.0f,
                           std::int32_t axis = 0);
};

/// Computes the logarithm of SoftmaxLayer. A quantized output without quantization parameters gets a scale of
/// 1/16, and the type's maximum as its offset.
template <typename Backend>
class TIDEPOOL_EXPORT LogSoftmaxLayer : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// The parameters and data types are those of SoftmaxLayer::configure().
    void configure(const Tensor *input, Tensor *output, float beta = 1.0f, std::int32_t axis = 0);

    static Status validate(const ITensorInfo *input, const ITensorInfo *output, float beta = 1.0f,
                           std::int32_t axis = 0);
};
} // namespace arm_compute::functions
