#pragma once

#include "arm_compute/runtime/functions/Function.h"

namespace arm_compute::functions
{
/// Zero-pads images and moves spatial blocks into the batch: block position (x, y) of image n goes to image
/// (y * block_shape_x + x) * N + n.
template <typename Backend>
class TIDEPOOL_EXPORT SpaceToBatchLayer : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// @param input Source tensor of any data type.
    /// @param block_shape_x,block_shape_y Block width and height. They must divide the padded width and
    ///     height.
    /// @param padding_left Pixels of padding before the width and the height.
    /// @param padding_right Pixels of padding after the width and the height.
    /// @param output Destination with the type of `input`.
    void configure(const Tensor *input, int block_shape_x, int block_shape_y, const Size2D &padding_left,
                   const Size2D &padding_right, Tensor *output);

    static Status validate(const ITensorInfo *input, int block_shape_x, int block_shape_y,
                           const Size2D &padding_left, const Size2D &padding_right,
                           const ITensorInfo *output);

    /// Overload that reads the block size and padding from tensors. They are read at the same times as
    /// weights, and each read waits for the OpenCL queue.
    /// @param input Source tensor of any data type.
    /// @param block_shape S32 of shape (2): x, y.
    /// @param paddings S32 of shape (2, 2): left, right, top, bottom.
    /// @param output Destination, whose shape must already be set. run() throws if the values imply another
    ///     shape.
    void configure(const Tensor *input, const Tensor *block_shape, const Tensor *paddings, Tensor *output);

    static Status validate(const ITensorInfo *input, const ITensorInfo *block_shape,
                           const ITensorInfo *paddings, const ITensorInfo *output);
};
} // namespace arm_compute::functions
