#pragma once

#include "arm_compute/runtime/functions/Function.h"

namespace arm_compute::functions
{
/// Moves channels into square spatial blocks: input channel (y * block_shape + x) * C + c becomes pixel
/// (x, y) of a block in output channel c.
template <typename Backend>
class TIDEPOOL_EXPORT DepthToSpaceLayer : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// @param input Source tensor of any data type, NCHW or NHWC.
    /// @param output Destination with C channels and the type of `input`.
    /// @param block_shape Block side in pixels. Its square must divide the channel count of `input`.
    void configure(const Tensor *input, Tensor *output, std::int32_t block_shape);

    static Status validate(const ITensorInfo *input, const ITensorInfo *output, std::int32_t block_shape);
};
} // namespace arm_compute::functions
