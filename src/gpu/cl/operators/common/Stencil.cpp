#include "src/gpu/cl/operators/common/Stencil.h"

#include "src/gpu/cl/Arguments.h"

namespace arm_compute::gpu
{
namespace
{
StencilAxis make_stencil_axis(const ops::WindowAxis &axis, Index taps, Index inputs, Index outputs)
{
    // The kernels compute distances from the start of any window to the end of the padding.
    to_int(std::max(axis.pad_before + inputs + axis.pad_after, (outputs - 1) * axis.stride));
    return {to_int(axis.stride),
            make_fast_divisor(axis.dilation),
            to_int(axis.pad_before),
            to_int(axis.pad_after),
            to_int(taps),
            to_int(inputs),
            to_int(outputs)};
}
} // namespace

ImageStrides make_image_strides(const TensorDesc &image)
{
    return {image.rank() > 3 ? get_stride(image, batch_axis) : 0, get_stride(image, -3),
            get_stride(image, -2), get_stride(image, -1)};
}

Stencil make_stencil(const ops::SlidingWindow &window, const Dims &taps, DataLayout layout,
                     const TensorDesc &input, const TensorDesc &output, Index rows_per_item)
{
    const ops::SlidingWindow padded        = window.resolve_padding(input, taps[0], taps[1]);
    const Dims              &shape         = output.shape;
    const Index              channel_vec4s = divide_up(shape[channel_axis], 4);
    const Index              rows          = divide_up(shape[height_axis], rows_per_item);
    const bool               is_nchw       = layout == DataLayout::NCHW;
    return {make_stencil_axis(padded.y, taps[0], input.shape[height_axis], shape[height_axis]),
            make_stencil_axis(padded.x, taps[1], input.shape[width_axis], shape[width_axis]),
            make_image_strides(input),
            make_image_strides(output),
            to_int(shape[channel_axis]),
            make_fast_divisor(is_nchw ? 1 : channel_vec4s),
            make_fast_divisor(shape[width_axis]),
            make_fast_divisor(rows),
            make_fast_divisor(is_nchw ? channel_vec4s : 1),
            to_int(shape[batch_axis] * channel_vec4s * rows * shape[width_axis])};
}
} // namespace arm_compute::gpu
