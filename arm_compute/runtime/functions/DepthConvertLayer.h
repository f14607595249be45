#pragma once

#include "arm_compute/runtime/functions/Function.h"

namespace arm_compute::functions
{
/// Converts each element to another data type, exactly as Cast does.
template <typename Backend>
class TIDEPOOL_EXPORT DepthConvertLayer : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// @param input,output,policy As for Cast::configure(). The data type of `output` must already be set.
    /// @param shift Must be 0.
    void configure(const Tensor *input, Tensor *output, ConvertPolicy policy, std::uint32_t shift = 0);

    static Status validate(const ITensorInfo *input, const ITensorInfo *output, ConvertPolicy policy,
                           std::uint32_t shift = 0);
};
} // namespace arm_compute::functions
