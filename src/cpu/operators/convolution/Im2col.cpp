#include "src/cpu/operators/convolution/Im2col.h"

#include "src/cpu/kernels/layout/Copy.h"
#include "src/cpu/operators/gemm/MatrixPackers.h"

namespace arm_compute::cpu
{
namespace
{
constexpr std::array<float, KBlocking::max_kc> zeros{};

// Patches are sampled into a buffer of this size in the L1 cache, and packed from there.
constexpr Index sampled_rows    = 8;
constexpr Index sampled_columns = 512;

/// Consecutive output pixels as up to three rectangles: the end of a row, whole rows, and the start of a row.
class PixelRange
{
public:
    PixelRange(const Im2colGeometry &im2col, Index first, Index count)
        : _im2col(im2col), _first(first), _count(count), _y(first / im2col.output_width),
          _x(first % im2col.output_width),
          _head_length(_x == 0 ? 0 : std::min(count, im2col.output_width - _x)),
          _whole_rows((count - _head_length) / im2col.output_width)
    {
    }

    /// Copies the input of tap (ky, kx) in one channel, for each pixel.
    void sample(const float *channel, Index ky, Index kx, float *dst) const
    {
        const TensorDesc         &input  = _im2col.input;
        const ops::SlidingWindow &window = _im2col.window;
        const Index               width  = _im2col.output_width;
        const Plane               plane{channel,
                                        input.shape[height_axis],
                                        input.shape[width_axis],
                                        {input.strides[height_axis], input.strides[width_axis]}};
        std::fill_n(dst, _count, 0.0f);

        if (window.x.stride == 1 && window.y.stride == 1 && plane.width == width &&
            plane.strides.row == width && plane.strides.column == 1)
        {
            // The tap reads the plane shifted by a constant, except in the columns that wrap around.
            const Index shift = window.x.position(0, kx);
            sample_plane({channel, 1, plane.height * width, {0, 1}}, {0, 1, 1},
                         {_first + window.y.position(0, ky) * width + shift, 1, _count}, dst, 0);
            const Range wrapped = shift < 0 ? Range{0, std::min(-shift, width)}
                                            : Range{std::max<Index>(width - shift, 0), width};
            for (Index x = wrapped.first; x < wrapped.last; ++x)
            {
                for (Index index = x >= _x ? x - _x : x - _x + width; index < _count; index += width)
                {
                    dst[index] = 0;
                }
            }
            return;
        }

        const auto sample_rectangle = [&](Index y, Index rows, Index x, Index columns, Index position)
        {
            if (rows * columns > 0)
            {
                sample_plane(plane, {window.y.position(y, ky), window.y.stride, rows},
                             {window.x.position(x, kx), window.x.stride, columns}, dst + position, width);
            }
        };
        const Index whole_y     = _y + (_head_length > 0 ? 1 : 0);
        const Index before_tail = _head_length + _whole_rows * width;
        sample_rectangle(_y, 1, _x, _head_length, 0);
        sample_rectangle(whole_y, _whole_rows, 0, width, _head_length);
        sample_rectangle(whole_y + _whole_rows, 1, 0, _count - before_tail, before_tail);
    }

private:
    const Im2colGeometry &_im2col;
    Index                 _first;
    Index                 _count;
    Index                 _y;
    Index                 _x;
    Index                 _head_length;
    Index                 _whole_rows;
};
} // namespace

TensorDesc split_groups(const TensorDesc &operand, int axis, Index groups)
{
    Dims shape;
    for (int index = 0; index < operand.rank(); ++index)
    {
        if (index == axis)
        {
            shape.push_back(groups);
        }
        shape.push_back(operand.shape[index] / (index == axis ? groups : 1));
    }
    return *reshaped(operand, shape);
}

Im2colGeometry make_im2col_geometry(const ops::Convolution &attributes, TensorDescs operands)
{
    const Dims &kernel = operands[ops::weights_input].shape;
    const Dims &output = operands.back().shape;
    return {operands[ops::image_input],
            attributes.window.resolve_padding(operands[ops::image_input], kernel[height_axis],
                                              kernel[width_axis]),
            attributes.groups,
            kernel[height_axis],
            kernel[width_axis],
            output[height_axis],
            output[width_axis]};
}

bool is_pointwise(const Im2colGeometry &im2col)
{
    return im2col.kernel_height * im2col.kernel_width == 1 && im2col.window.x.is_unit() &&
           im2col.window.y.is_unit();
}

StridedRows Im2colLhsPacker::locate(Index first_row, Index count, const KBlock &block,
                                    PerRow<const float *> *rows, float *scratch) const
{
    const TensorDesc         &input    = _im2col.input;
    const ops::SlidingWindow &window   = _im2col.window;
    const Index               channels = _im2col.group_channels();

    const Index pixel_stride = input.strides[width_axis];
    const Index height       = input.shape[height_axis];
    const Index width        = input.shape[width_axis];

    // All segments of the block start at the same channel and span the same number of taps.
    const Index first_tap  = block.begin / channels;
    const Index skipped    = block.begin % channels;
    const Index extra_taps = (skipped + block.segment_length - 1) / channels;
    const Index first_ky   = first_tap / _im2col.kernel_width;
    const Index first_kx   = first_tap % _im2col.kernel_width;
    const bool  is_contiguous =
        (channels == 1 || input.strides[channel_axis] == 1) && (extra_taps == 0 || pixel_stride == channels);

    const auto for_each_segment = [&](const auto &visit)
    {
        for (Index segment = 0, ky = first_ky, kx = first_kx; segment < block.segments; ++segment)
        {
            visit(segment, ky, kx);
            kx = kx + _taps_per_segment < _im2col.kernel_width ? kx + _taps_per_segment : 0;
            ky += kx == 0 ? 1 : 0;
        }
    };

    Index      x         = first_row % _im2col.output_width;
    Index      y         = first_row / _im2col.output_width % _im2col.output_height;
    Index      plane     = first_row / _im2col.output_width / _im2col.output_height;
    const auto get_plane = [&]
    {
        const Index images = input.shape[batch_axis];
        return _input.data + plane % images * input.strides[batch_axis] +
               plane / images * channels * input.strides[channel_axis];
    };
    const float *image = get_plane();

    // Most micro-panels are in the interior of one output row, where the row stride is constant.
    const bool is_interior = x + count <= _im2col.output_width && window.x.position(x, 0) >= 0 &&
                             window.y.position(y, 0) >= 0 &&
                             window.x.position(x + count - 1, _im2col.kernel_width - 1) < width &&
                             window.y.position(y, _im2col.kernel_height - 1) < height;
    if (is_interior && is_contiguous)
    {
        const Index row_stride = window.x.stride * pixel_stride;
        for_each_segment(
            [&](Index segment, Index ky, Index kx)
            {
                const float *const base = image + _input.get_row_offset(window.y.position(y, ky)) +
                                          window.x.position(x, kx) * pixel_stride + skipped;
                for (Index row = 0; row < count; ++row)
                {
                    rows[segment][row] = base + row * row_stride;
                }
            });
        const Index interior_count =
            (width - 1 - window.x.position(x, _im2col.kernel_width - 1)) / window.x.stride + 1;
        return {std::min(interior_count, _im2col.output_width - x), row_stride};
    }

    for (Index row = 0; row < count; ++row)
    {
        const auto locate_segment = [&](Index segment, Index ky, Index kx)
        {
            const Index   source_y = window.y.position(y, ky);
            const Index   source_x = window.x.position(x, kx);
            const float *&values   = rows[segment][row];
            if (source_y < 0 || source_y >= height || source_x + extra_taps < 0 || source_x >= width)
            {
                values = zeros.data();
            }
            else if (is_contiguous && source_x >= 0 && source_x + extra_taps < width)
            {
                values = image + _input.get_row_offset(source_y) + source_x * pixel_stride + skipped;
            }
            else
            {
                gather(image + _input.get_row_offset(source_y), source_x, skipped, block.segment_length,
                       scratch);
                values = std::exchange(scratch, scratch + block.segment_length);
            }
        };
        for_each_segment(locate_segment);
        if (++x == _im2col.output_width)
        {
            x = 0;
            if (++y == _im2col.output_height)
            {
                y = 0;
                ++plane;
                image = row + 1 < count ? get_plane() : nullptr;
            }
        }
    }
    return {};
}

void Im2colLhsPacker::gather(const float *image_row, Index x, Index skipped, Index length, float *dst) const
{
    const TensorDesc &input    = _im2col.input;
    const Index       channels = _im2col.group_channels();
    std::fill_n(dst, length, 0.0f);
    if (input.strides[channel_axis] == 1 && input.strides[width_axis] == channels)
    {
        // The image row is contiguous, so only its ends need padding.
        sample_plane({image_row, 1, input.shape[width_axis] * channels, {0, 1}}, {0, 1, 1},
                     {x * channels + skipped, 1, length}, dst, 0);
        return;
    }
    const Plane pixels{image_row,
                       input.shape[width_axis],
                       channels,
                       {input.strides[width_axis], input.strides[channel_axis]}};
    for (Index position = 0; position < length; ++x, skipped = 0)
    {
        const Index chunk = std::min(channels - skipped, length - position);
        sample_plane(pixels, {x, 1, 1}, {skipped, 1, chunk}, dst + position, 0);
        position += chunk;
    }
}

const void *Im2colRhsPacker::get_panels(const RhsBlock &block, void *scratch) const
{
    const TensorDesc &input = _im2col.input;
    const Index       taps  = _im2col.kernel_height * _im2col.kernel_width;
    const Index       plane = block.batch / _batches_per_plane;
    const Index first_pixel = block.batch % _batches_per_plane * _im2col.output_width + block.first_column;
    const Index first_channel =
        plane % _im2col.groups * _im2col.group_channels() + block.k_block.begin / taps;
    const float *const image = _data + plane / _im2col.groups * input.strides[batch_axis];

    const PanelWriter writer(sizeof(float), scratch, block.k_block.size(), block.columns);
    float             sampled[sampled_rows][sampled_columns];
    for (Index column = 0; column < block.columns; column += sampled_columns)
    {
        const Index      columns = std::min(sampled_columns, block.columns - column);
        const PixelRange pixels(_im2col, first_pixel + column, columns);
        Index            channel = first_channel;
        Index            ky      = block.k_block.begin % taps / _im2col.kernel_width;
        Index            kx      = block.k_block.begin % _im2col.kernel_width;
        for (Index row = 0; row < block.k_block.size(); row += sampled_rows)
        {
            const Index rows = std::min(sampled_rows, block.k_block.size() - row);
            for (Index sampled_row = 0; sampled_row < rows; ++sampled_row)
            {
                pixels.sample(image + channel * input.strides[channel_axis], ky, kx, sampled[sampled_row]);
                if (++kx == _im2col.kernel_width)
                {
                    kx = 0;
                    ky = ky + 1 < _im2col.kernel_height ? ky + 1 : 0;
                    channel += ky == 0 ? 1 : 0;
                }
            }
            writer.write(row, rows, column, columns, sampled[0], sampled_columns, 1);
        }
    }
    return scratch;
}
} // namespace arm_compute::cpu
