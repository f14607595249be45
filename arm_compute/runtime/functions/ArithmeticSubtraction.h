#pragma once

#include "arm_compute/runtime/functions/Function.h"

namespace arm_compute::functions
{
/// Computes input1 - input2 elementwise.
template <typename Backend>
class TIDEPOOL_EXPORT ArithmeticSubtraction : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// The parameters and data types are those of ArithmeticAddition::configure().
    void configure(const Tensor *input1, const Tensor *input2, Tensor *output, ConvertPolicy policy,
                   const ActivationLayerInfo &act_info = {});

    static Status validate(const ITensorInfo *input1, const ITensorInfo *input2, const ITensorInfo *output,
                           ConvertPolicy policy, const ActivationLayerInfo &act_info = {});
};
} // namespace arm_compute::functions
