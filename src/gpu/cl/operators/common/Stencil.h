#pragma once

#include "src/core/operators/SlidingWindow.h"
#include "src/gpu/cl/kernels/common/StencilArguments.h"

namespace arm_compute::gpu
{
ImageStrides make_image_strides(const TensorDesc &image);

/// Views `image` as the kernels output it: a row of channels per pixel.
inline TensorDesc view_as_pixels(const TensorDesc &image)
{
    return permuted(image, {batch_axis, height_axis, width_axis, channel_axis});
}

/// `taps` is the window's height and width. A work-item computes `rows_per_item` vertically adjacent vec4s.
Stencil make_stencil(const ops::SlidingWindow &window, const Dims &taps, DataLayout layout,
                     const TensorDesc &input, const TensorDesc &output, Index rows_per_item = 1);
} // namespace arm_compute::gpu
