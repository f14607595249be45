#pragma once

#include "arm_compute/runtime/functions/Function.h"

namespace arm_compute::functions
{
/// Moves square spatial blocks into channels: the inverse of DepthToSpaceLayer.
template <typename Backend>
class TIDEPOOL_EXPORT SpaceToDepthLayer : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// @param input Source tensor of any data type, NCHW or NHWC.
    /// @param output Destination with the type of `input`.
    /// @param block_shape Block side in pixels. It must divide the width and the height.
    void configure(const Tensor *input, Tensor *output, std::int32_t block_shape);

    static Status validate(const ITensorInfo *input, const ITensorInfo *output, std::int32_t block_shape);
};
} // namespace arm_compute::functions
