#pragma once

#include "arm_compute/core/PixelValue.h"
#include "arm_compute/runtime/functions/Function.h"

namespace arm_compute::functions
{
/// Pads a tensor.
template <typename Backend>
class TIDEPOOL_EXPORT PadLayer : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// @param input Source tensor of any data type.
    /// @param output Destination with the type of `input`.
    /// @param padding Element counts before and after each dimension, starting at dimension 0.
    /// @param constant_value The stored element value for CONSTANT mode; for a quantized type, the raw
    ///     integer.
    /// @param mode CONSTANT, REFLECT or SYMMETRIC. The reflection repeats if the padding exceeds the extent.
    void configure(const Tensor *input, Tensor *output, const PaddingList &padding,
                   const PixelValue &constant_value = {}, PaddingMode mode = PaddingMode::CONSTANT);

    static Status validate(const ITensorInfo *input, const ITensorInfo *output, const PaddingList &padding,
                           const PixelValue &constant_value = {}, PaddingMode mode = PaddingMode::CONSTANT);
};
} // namespace arm_compute::functions
