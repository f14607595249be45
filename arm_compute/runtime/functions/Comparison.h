#pragma once

#include "arm_compute/runtime/functions/Function.h"

namespace arm_compute::functions
{
/// Compares two tensors elementwise. Quantized elements are compared by their dequantized values. If either
/// element is NaN, only NotEqual is true.
template <typename Backend>
class TIDEPOOL_EXPORT Comparison : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// @param input1 First operand: F32, F16, QASYMM8, QASYMM8_SIGNED, U8, S16 or S32.
    /// @param input2 Second operand of the same type, broadcast against `input1`.
    /// @param output U8 destination of the broadcast shape: 255 for true, 0 for false.
    /// @param operation The comparison operator.
    void configure(const Tensor *input1, const Tensor *input2, Tensor *output, ComparisonOperation operation);

    static Status validate(const ITensorInfo *input1, const ITensorInfo *input2, const ITensorInfo *output,
                           ComparisonOperation operation);
};

/// A Comparison whose operator is the template argument `Kind`.
template <typename Backend, ComparisonOperation Kind>
class TIDEPOOL_EXPORT FixedComparison : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// The parameters and data types are those of Comparison::configure().
    void configure(const Tensor *input1, const Tensor *input2, Tensor *output);

    static Status validate(const ITensorInfo *input1, const ITensorInfo *input2, const ITensorInfo *output);
};

template <typename Backend>
using Equal = FixedComparison<Backend, ComparisonOperation::Equal>;
template <typename Backend>
using NotEqual = FixedComparison<Backend, ComparisonOperation::NotEqual>;
template <typename Backend>
using Greater = FixedComparison<Backend, ComparisonOperation::Greater>;
template <typename Backend>
using GreaterEqual = FixedComparison<Backend, ComparisonOperation::GreaterEqual>;
template <typename Backend>
using Less = FixedComparison<Backend, ComparisonOperation::Less>;
template <typename Backend>
using LessEqual = FixedComparison<Backend, ComparisonOperation::LessEqual>;
} // namespace arm_compute::functions
