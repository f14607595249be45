#pragma once

#include "arm_compute/runtime/functions/Function.h"

namespace arm_compute::functions
{
/// Interleaves channel groups: channel k of group g becomes channel k * num_groups + g.
template <typename Backend>
class TIDEPOOL_EXPORT ChannelShuffleLayer : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// @param input Source tensor of any data type.
    /// @param output Destination with the shape and type of `input`.
    /// @param num_groups Number of groups. It must divide the channel count.
    void configure(const Tensor *input, Tensor *output, unsigned int num_groups);

    static Status validate(const ITensorInfo *input, const ITensorInfo *output, unsigned int num_groups);
};
} // namespace arm_compute::functions
