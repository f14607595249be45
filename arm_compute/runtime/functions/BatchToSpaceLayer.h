#pragma once

#include "arm_compute/runtime/functions/Function.h"

namespace arm_compute::functions
{
/// Moves batch entries into spatial blocks: the inverse of SpaceToBatchLayer.
template <typename Backend>
class TIDEPOOL_EXPORT BatchToSpaceLayer : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// @param input Source tensor of any data type.
    /// @param block_shape_x,block_shape_y Block width and height. Their product must divide the batch size.
    /// @param output Destination with the type of `input`.
    /// @param crop_info Pixels to crop from each edge. The result must not be empty.
    void configure(const Tensor *input, std::int32_t block_shape_x, std::int32_t block_shape_y,
                   Tensor *output, const CropInfo &crop_info = {});

    static Status validate(const ITensorInfo *input, std::int32_t block_shape_x, std::int32_t block_shape_y,
                           const ITensorInfo *output, const CropInfo &crop_info = {});

    /// Overload that reads the block size from a tensor, as SpaceToBatchLayer does.
    /// @param input Source tensor of any data type.
    /// @param block_shape S32 of shape (2): x, y.
    /// @param output Destination, whose shape must already be set.
    void configure(const Tensor *input, const Tensor *block_shape, Tensor *output);

    static Status validate(const ITensorInfo *input, const ITensorInfo *block_shape,
                           const ITensorInfo *output);
};
} // namespace arm_compute::functions
