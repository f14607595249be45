#pragma once

#include "arm_compute/runtime/functions/Function.h"

namespace arm_compute::functions
{
enum class TIDEPOOL_EXPORT UnaryFunction
{
    RsqrtLayer,
    ExpLayer,
    NegLayer,
    LogLayer,
    AbsLayer,
    RoundLayer, ///< Ties round to even.
    SinLayer,
    Floor
};

/// Applies the unary operation `Kind` elementwise.
template <typename Backend, UnaryFunction Kind>
class TIDEPOOL_EXPORT ElementwiseUnary : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// @param input Source tensor: F32, F16, QASYMM8 or QASYMM8_SIGNED. NegLayer and AbsLayer also accept
    ///     S32, and leave INT32_MIN unchanged.
    /// @param output Destination with the shape of `input`. It may be `input`.
    void configure(const Tensor *input, Tensor *output);

    static Status validate(const ITensorInfo *input, const ITensorInfo *output);
};

template <typename Backend>
using RsqrtLayer = ElementwiseUnary<Backend, UnaryFunction::RsqrtLayer>;
template <typename Backend>
using ExpLayer = ElementwiseUnary<Backend, UnaryFunction::ExpLayer>;
template <typename Backend>
using NegLayer = ElementwiseUnary<Backend, UnaryFunction::NegLayer>;
template <typename Backend>
using LogLayer = ElementwiseUnary<Backend, UnaryFunction::LogLayer>;
template <typename Backend>
using AbsLayer = ElementwiseUnary<Backend, UnaryFunction::AbsLayer>;
template <typename Backend>
using RoundLayer = ElementwiseUnary<Backend, UnaryFunction::RoundLayer>;
template <typename Backend>
using SinLayer = ElementwiseUnary<Backend, UnaryFunction::SinLayer>;
template <typename Backend>
using Floor = ElementwiseUnary<Backend, UnaryFunction::Floor>;
} // namespace arm_compute::functions
