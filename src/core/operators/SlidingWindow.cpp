#include "src/core/operators/SlidingWindow.h"

#include "arm_compute/core/Utils.h"
#include "src/core/ErrorFormat.h"

#include <tuple>

namespace arm_compute
{
namespace ops
{
namespace
{
Status check_axis(const char *name, const WindowAxis &axis, Index kernel, Index declared_kernel)
{
    for (const auto &[quantity, value, min_value] :
         {std::tuple("stride", axis.stride, 1), std::tuple("dilation", axis.dilation, 1),
          std::tuple("kernel size", kernel == unknown_extent ? 1 : kernel, 1),
          std::tuple("padding", axis.pad_before, 0), std::tuple("padding", axis.pad_after, 0)})
    {
        TIDEPOOL_TRY(check_range(quantity, name, value, min_value));
    }
    TIDEPOOL_RETURN_ERROR_IF(declared_kernel != 0 && kernel != declared_kernel,
                             "the weights have a {} of {} but the kernel's is stated as {}", name, kernel,
                             declared_kernel);
    return {};
}

void pad_to_same(WindowAxis &axis, Index input, Index kernel, SlidingWindow::Padding padding)
{
    const Index last_start = (divide_up(input, axis.stride) - 1) * axis.stride;
    const Index total      = std::max<Index>(last_start + axis.get_dilated_size(kernel) - input, 0);
    axis.pad_before        = (total + (padding == SlidingWindow::Padding::SameLower ? 1 : 0)) / 2;
    axis.pad_after         = total - axis.pad_before;
}

Result<Index> compute_output_extent(const char *name, const SlidingWindow &window, const WindowAxis &axis,
                                    Index input, Index kernel)
{
    if (input == unknown_extent || kernel == unknown_extent)
    {
        return unknown_extent;
    }
    const Index padded = axis.pad_before + input + axis.pad_after;
    const Index slack  = padded - axis.get_dilated_size(kernel) + (window.rounds_up ? axis.stride - 1 : 0);
    TIDEPOOL_RETURN_ERROR_IF(slack < 0 || axis.get_dilated_size(kernel) > max_extent,
                             "the kernel spans a {} of {} but the input has only {} with its padding", name,
                             axis.get_dilated_size(kernel), padded);
    const Index last = slack / axis.stride;
    return window.rounds_up && !window.may_start_past_end && axis.position(last, 0) >= input ? last
                                                                                             : last + 1;
}
} // namespace

Status check_range(const char *quantity, const char *axis, Index value, Index min_value)
{
    TIDEPOOL_RETURN_ERROR_IF(value < min_value || value > max_extent,
                             "the {} along the {} is {} but must be from {} to {}", quantity, axis, value,
                             min_value, max_extent);
    return {};
}

SlidingWindow::SlidingWindow(const PadStrideInfo &info, const Size2D &dilation)
    : y{info.stride().second, static_cast<Index>(dilation.y()), info.pad_top(), info.pad_bottom()},
      x{info.stride().first, static_cast<Index>(dilation.x()), info.pad_left(), info.pad_right()},
      rounds_up(info.round() == DimensionRoundingType::CEIL)
{
}

Status SlidingWindow::check(Index kernel_height, Index kernel_width) const
{
    TIDEPOOL_TRY(check_axis("width", x, kernel_width, declared_width));
    return check_axis("height", y, kernel_height, declared_height);
}

SlidingWindow SlidingWindow::resolve_padding(const TensorDesc &input, Index kernel_height,
                                             Index kernel_width) const
{
    SlidingWindow window = *this;
    if (padding != Padding::Explicit)
    {
        pad_to_same(window.y, input.shape[height_axis], kernel_height, padding);
        pad_to_same(window.x, input.shape[width_axis], kernel_width, padding);
        window.padding   = Padding::Explicit;
        window.rounds_up = false;
    }
    return window;
}

Result<Dims> SlidingWindow::infer_output_shape(const TensorDesc &input, Index channels, Index kernel_height,
                                               Index kernel_width) const
{
    TIDEPOOL_TRY(check(kernel_height, kernel_width));
    TIDEPOOL_RETURN_ERROR_IF(input.shape.slice(channel_axis, input.rank()).contains(0),
                             "the input has no channels or no pixels");
    const SlidingWindow window = resolve_padding(input, kernel_height, kernel_width);
    TIDEPOOL_ASSIGN_OR_RETURN(
        const Index width,
        compute_output_extent("width", window, window.x, input.shape[width_axis], kernel_width));
    TIDEPOOL_ASSIGN_OR_RETURN(
        const Index height,
        compute_output_extent("height", window, window.y, input.shape[height_axis], kernel_height));
    return Dims{input.shape[batch_axis], channels, height, width};
}
} // namespace ops

std::pair<unsigned int, unsigned int> scaled_dimensions(int width, int height, int kernel_width,
                                                        int                  kernel_height,
                                                        const PadStrideInfo &pad_stride_info,
                                                        const Size2D        &dilation)
{
    const TensorDesc image = make_dense(DataType::F32, {1, 1, height, width});
    const Dims       shape = value_or_throw(ops::SlidingWindow(pad_stride_info, dilation)
                                                .infer_output_shape(image, 1, kernel_height, kernel_width));
    return {shape[width_axis], shape[height_axis]};
}

std::pair<unsigned int, unsigned int> deconvolution_output_dimensions(unsigned int width, unsigned int height,
                                                                      unsigned int         kernel_width,
                                                                      unsigned int         kernel_height,
                                                                      const PadStrideInfo &pad_stride_info)
{
    const ops::SlidingWindow window(pad_stride_info);
    const auto extent = [](const ops::WindowAxis &axis, Index inputs, Index kernel, const char *name)
    {
        const Index outputs =
            (std::min(inputs, max_extent) - 1) * axis.stride + kernel - axis.pad_before - axis.pad_after;
        ops::check_range("output less the padding", name, outputs, 1).throw_if_error();
        return static_cast<unsigned int>(outputs);
    };
    return {extent(window.x, width, kernel_width, "width"),
            extent(window.y, height, kernel_height, "height")};
}
} // namespace arm_compute
