#include "src/cpu/operators/convolution/NchwConvAdapter.h"

#include "src/cpu/RowTile.h"

namespace arm_compute::cpu
{
namespace
{
/// The size of a tile's input plus output: 256 KiB.
constexpr Index transposed_tile_floats = 65536;
/// Each tile streams all weights through the cache, which takes this many pixels to amortize.
constexpr Index min_transposed_pixels = 400;
constexpr Index max_tile_width        = 128;

ImageView make_tile_view(float *data, Index channels, Range rows, Range columns)
{
    ImageView pixels;
    pixels.data         = data;
    pixels.pixel_stride = channels;
    pixels.row_stride   = std::max<Index>(columns.size(), 0) * channels;
    pixels.ring_rows    = std::max<Index>(rows.size(), 1);
    pixels.first_row    = rows.first;
    pixels.first_column = columns.first;
    return pixels;
}
} // namespace

Range NchwConvAdapter::get_input_range(Range outputs, ImageAxis axis) const
{
    const ops::WindowAxis &window_axis = axis == height_axis ? _padded.y : _padded.x;
    const Index end = window_axis.position(round_up(outputs.last, _alignment) - 1, _kernel[axis] - 1) + 1;
    return {std::clamp<Index>(window_axis.position(outputs.first, 0), 0, _input.shape[axis]),
            std::clamp<Index>(end, 0, _input.shape[axis])};
}

std::size_t NchwConvAdapter::reshape(TensorDescs operands, int thread_count)
{
    _input    = operands[ops::image_input];
    _residual = operands[ops::residual_input];
    _output   = operands.back();
    _kernel   = operands[ops::weights_input].shape;
    _padded   = _window.on(_input, _kernel[height_axis], _kernel[width_axis]);

    // The residual is transposed into the output buffer, where the convolution overwrites it.
    const std::array nhwc_operands{
        make_nhwc_desc(_input.type, _input.shape), operands[ops::weights_input], operands[ops::biases_input],
        _residual.is_present() ? make_nhwc_desc(_output.type, _output.shape) : TensorDesc(),
        make_nhwc_desc(_output.type, _output.shape)};
    _alignment = _nhwc->get_tile_alignment(nhwc_operands);

    const Index channels  = _input.shape[channel_axis];
    const Index filters   = _output.shape[channel_axis];
    const Index per_pixel = channels * std::min(_padded.y.stride, _input.shape[height_axis]) *
                                std::min(_padded.x.stride, _input.shape[width_axis]) +
                            filters;
    _columns              = Partition(_output.shape[width_axis], max_tile_width, _alignment);
    _rows                 = Partition(
        _output.shape[height_axis],
        divide_up(std::max(transposed_tile_floats / per_pixel, min_transposed_pixels), _columns.size),
        _alignment);

    const Index tiles = _output.shape[batch_axis] * _rows.count * _columns.count;
    _is_untiled       = tiles < 2 * thread_count && tiles % thread_count != 0;
    if (_is_untiled)
    {
        _input_floats  = round_up(_input.element_count(), floats_per_cache_line);
        _output_floats = round_up(_output.element_count(), floats_per_cache_line);
        _input_copy    = StridedCopy(_input, nhwc_operands.front(), thread_count);
        _residual_copy = _residual.is_present() ? StridedCopy(_residual, nhwc_operands.back(), thread_count)
                                                : StridedCopy();
        _output_copy   = StridedCopy(nhwc_operands.back(), _output, thread_count);
        return (_input_floats + _output_floats) * sizeof(float) + _nhwc->reshape(nhwc_operands, thread_count);
    }

    const auto get_max_input_extent = [&](const ops::WindowAxis &window_axis, Index outputs, ImageAxis axis)
    {
        return std::min(window_axis.position(outputs - 1, _kernel[axis] - 1) - window_axis.position(0, 0) + 1,
                        _input.shape[axis]);
    };
    _input_floats  = round_up(get_max_input_extent(_padded.y, _rows.size, height_axis) *
                                  get_max_input_extent(_padded.x, _columns.size, width_axis) * channels,
                              floats_per_cache_line);
    _output_floats = round_up(_rows.size * _columns.size * filters, floats_per_cache_line);
    const std::size_t inner_bytes = _nhwc->reshape_for_row_tiles(nhwc_operands, _rows.size, _columns.size);
    _parallel_for =
        ParallelFor(tiles, thread_count, (_input_floats + _output_floats) * sizeof(float) + inner_bytes);
    return _parallel_for.workspace_bytes();
}

void NchwConvAdapter::run(Views views, const RunContext &context) const
{
    if (_is_untiled)
    {
        return run_untiled(views, context);
    }
    _parallel_for.run(context, [&](Index task, View scratch) { run_tile(task, views, scratch); });
}

void NchwConvAdapter::run_untiled(Views views, const RunContext &context) const
{
    const View output = context.workspace + _input_floats * sizeof(float);
    _input_copy.run(context, views[ops::image_input], context.workspace);
    if (_residual.is_present())
    {
        _residual_copy.run(context, views[ops::residual_input], output);
    }
    _nhwc->run(
        std::array{context.workspace, views[ops::weights_input], views[ops::biases_input], output, output},
        context.skip_workspace((_input_floats + _output_floats) * sizeof(float)));
    _output_copy.run(context, output, views.back());
}

void NchwConvAdapter::run_tile(Index task, Views views, View scratch) const
{
    const auto [images, rows, columns] =
        get_task_ranges(task, Partition(_output.shape[batch_axis], 1), _rows, _columns);
    const Range read_rows    = get_input_range(rows, height_axis);
    const Range read_columns = get_input_range(columns, width_axis);

    const ImageView output =
        make_tile_view(scratch.as<float>() + _input_floats, _output.shape[channel_axis], rows, columns);
    const RowTile row_tile{
        {0, 1},
        rows,
        columns,
        make_tile_view(scratch.as<float>(), _input.shape[channel_axis], read_rows, read_columns),
        _residual.is_present() ? output : ImageView(),
        output};
    copy_to_nhwc({images, read_rows, read_columns, {views[ops::image_input], _input}, {}, row_tile.input},
                 _input.shape[channel_axis], _input.strides[channel_axis]);
    if (_residual.is_present())
    {
        copy_to_nhwc({images, rows, columns, {views[ops::residual_input], _residual}, {}, output},
                     _residual.shape[channel_axis], _residual.strides[channel_axis]);
    }
    _nhwc->run_row_tile(row_tile, views, scratch + (_input_floats + _output_floats) * sizeof(float));
    copy_from_nhwc({images, rows, columns, output, {}, {views.back(), _output}}, _output.shape[channel_axis],
                   _output.strides[channel_axis]);
}
} // namespace arm_compute::cpu
