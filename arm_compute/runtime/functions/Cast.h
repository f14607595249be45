#pragma once

#include "arm_compute/runtime/functions/Function.h"

namespace arm_compute::functions
{
/// Converts each element to another data type. Float to integer conversion rounds towards zero and saturates,
/// and NaN becomes 0. Conversion to float rounds to nearest, ties to even.
template <typename Backend>
class TIDEPOOL_EXPORT Cast : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// @param input Source tensor: U8, S8, U16, S16, U32, S32, S64, BOOL, F16 or F32. An 8-bit quantized type
    ///     is treated as its raw integers.
    /// @param output Destination, whose data type must already be set to one of those types.
    /// @param policy Overflow behaviour of integer to integer conversion.
    void configure(const Tensor *input, Tensor *output, ConvertPolicy policy);

    static Status validate(const ITensorInfo *input, const ITensorInfo *output, ConvertPolicy policy);
};
} // namespace arm_compute::functions
