#include "src/cpu/operators/quantized/QuantizedIm2col.h"

namespace arm_compute::cpu
{
QuantizedIm2col::QuantizedIm2col(const Im2colGeometry &im2col, const void *data, std::int32_t padding)
    : KGroupLhsPacker(KPacking::for_int8(im2col.input.type, false),
                      im2col.kernel_height * im2col.kernel_width * im2col.group_channels()),
      _im2col(im2col), _data(static_cast<const std::byte *>(data))
{
    const Dims &strides        = im2col.input.strides;
    const bool  is_row_one_run = strides[width_axis] == im2col.group_channels() &&
                                 im2col.window.x.dilation == 1 &&
                                 (im2col.group_channels() == 1 || strides[channel_axis] == 1);
    _taps_per_segment          = is_row_one_run ? im2col.kernel_width : 1;
    _padding.fill(static_cast<std::byte>(padding));
}

void QuantizedIm2col::pack_values(Range rows, Range values, std::byte *dst, Index dst_stride) const
{
    const TensorDesc &input   = _im2col.input;
    const Index       segment = _taps_per_segment * _im2col.group_channels();
    for (Index row = rows.first; row < rows.last;)
    {
        const Index x          = row % _im2col.output_width;
        const Index output_row = row / _im2col.output_width;
        const Index plane      = output_row / _im2col.output_height;
        const Index count      = std::min(_im2col.output_width - x, rows.last - row);
        PixelRange  pixel_range{_data + plane % input.shape[batch_axis] * input.strides[batch_axis] +
                                    plane / input.shape[batch_axis] * _im2col.group_channels() *
                                        input.strides[channel_axis],
                                output_row % _im2col.output_height,
                                {x, x + count},
                                dst + (row - rows.first) * dst_stride * Index{sizeof(KGroup)},
                                dst_stride};

        Index       start = values.first / segment * segment;
        const Index tap   = start / _im2col.group_channels();
        for (Index ky = tap / _im2col.kernel_width, kx = tap % _im2col.kernel_width; start < values.last;
             start += segment)
        {
            const Range chunk{std::max<Index>(values.first - start, 0),
                              std::min(values.last - start, segment)};
            pack_segment(pixel_range, ky, kx, chunk);
            pixel_range.dst += chunk.size() * k_packing().value_size();
            kx = kx + _taps_per_segment < _im2col.kernel_width ? kx + _taps_per_segment : 0;
            ky += kx == 0 ? 1 : 0;
        }
        row += count;
    }
}

void QuantizedIm2col::pack_segment(const PixelRange &pixel_range, Index ky, Index kx, Range values) const
{
    const TensorDesc      &input    = _im2col.input;
    const ops::WindowAxis &x_axis   = _im2col.window.x;
    const Index            channels = _im2col.group_channels();
    const Index            width    = input.shape[width_axis];
    const Index            y        = _im2col.window.y.position(pixel_range.y, ky);
    if (y < 0 || y >= input.shape[height_axis])
    {
        return pad(pixel_range.columns.size(), values.size(), pixel_range.dst, pixel_range.dst_stride);
    }

    const Index value_stride = _taps_per_segment > 1 ? 1 : input.strides[channel_axis];
    const auto  get_row      = [&](Index pixel)
    { return pixel_range.dst + pixel * pixel_range.dst_stride * Index{sizeof(KGroup)}; };
    const auto copy = [&](Range pixels, Range chunk)
    {
        const Index x = x_axis.position(pixel_range.columns.first + pixels.first, kx);
        pack_k_groups(k_packing(), pixels.size(), chunk.size(),
                      pixel_range.image + (y * input.strides[height_axis] + x * input.strides[width_axis] +
                                           chunk.first * value_stride),
                      {x_axis.stride * input.strides[width_axis], value_stride},
                      get_row(pixels.first) + (chunk.first - values.first) * k_packing().value_size(),
                      pixel_range.dst_stride);
    };
    const Range interior = find_in_bounds_steps(x_axis.position(pixel_range.columns.first, kx), x_axis.stride,
                                                pixel_range.columns.size(), width - _taps_per_segment + 1);
    if (interior.size() > 0)
    {
        copy(interior, values);
    }
    for (const Range edge : {Range{0, interior.first}, Range{interior.last, pixel_range.columns.size()}})
    {
        for (Index pixel = edge.first; pixel < edge.last; ++pixel)
        {
            const Index x = x_axis.position(pixel_range.columns.first + pixel, kx);
            pad(1, values.size(), get_row(pixel), pixel_range.dst_stride);
            if (const Range valid{std::max(values.first, -x * channels),
                                  std::min(values.last, (width - x) * channels)};
                valid.size() > 0)
            {
                copy({pixel, pixel + 1}, valid);
            }
        }
    }
}

void QuantizedIm2col::pad(Index rows, Index count, std::byte *dst, Index dst_stride) const
{
    for (Index position = 0; position < count; position += std::ssize(_padding))
    {
        pack_k_groups(k_packing(), rows, std::min<Index>(count - position, std::ssize(_padding)),
                      _padding.data(), {0, 1}, dst + position * k_packing().value_size(), dst_stride);
    }
}
} // namespace arm_compute::cpu
