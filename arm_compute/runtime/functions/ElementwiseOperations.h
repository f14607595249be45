#pragma once

#include "arm_compute/runtime/functions/Function.h"

namespace arm_compute::functions
{
enum class TIDEPOOL_EXPORT BinaryFunction
{
    ElementwiseMax,         ///< NaN if either operand is NaN.
    ElementwiseMin,         ///< NaN if either operand is NaN.
    ElementwiseSquaredDiff, ///< Integers saturate.
    ElementwiseDivision,
    ElementwisePower
};

/// Applies the binary operation `Kind` elementwise.
template <typename Backend, BinaryFunction Kind>
class TIDEPOOL_EXPORT ElementwiseBinary : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// @param input1 First operand: F32 or F16. All operations except division and power also accept QASYMM8,
    ///     QASYMM8_SIGNED, S16 and S32.
    /// @param input2 Second operand of the same type, broadcast against `input1`.
    /// @param output Destination of the broadcast shape. It may be an input that has that shape.
    /// @param act_info Fused activation. Not supported for S16 and S32.
    void configure(const Tensor *input1, const Tensor *input2, Tensor *output,
                   const ActivationLayerInfo &act_info = {});

    static Status validate(const ITensorInfo *input1, const ITensorInfo *input2, const ITensorInfo *output,
                           const ActivationLayerInfo &act_info = {});
};

template <typename Backend>
using ElementwiseMax = ElementwiseBinary<Backend, BinaryFunction::ElementwiseMax>;
template <typename Backend>
using ElementwiseMin = ElementwiseBinary<Backend, BinaryFunction::ElementwiseMin>;
template <typename Backend>
using ElementwiseSquaredDiff = ElementwiseBinary<Backend, BinaryFunction::ElementwiseSquaredDiff>;
template <typename Backend>
using ElementwiseDivision = ElementwiseBinary<Backend, BinaryFunction::ElementwiseDivision>;
template <typename Backend>
using ElementwisePower = ElementwiseBinary<Backend, BinaryFunction::ElementwisePower>;
} // namespace arm_compute::functions
