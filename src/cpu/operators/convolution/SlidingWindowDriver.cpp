#include "src/cpu/operators/convolution/SlidingWindowDriver.h"

#include "src/cpu/kernels/convolution/Depthwise.h"

namespace arm_compute::cpu
{
namespace
{
/// A few microseconds of work: enough to amortize listing the taps, small enough for load balancing.
constexpr Index outputs_per_task = 16384;
/// A staged tile of about 16 KiB stays in the L1 cache.
constexpr Index staged_elements    = 4096;
constexpr Index max_staged_columns = 256;
/// The window kernel's largest row group.
constexpr Index row_alignment = 8;
/// Up to a 7x7 window, NHWC lists its taps on the stack and needs no workspace.
constexpr Index max_stack_taps = 49;
/// Measured with AVX2. Affects only the worker count.
constexpr double cycles_per_tap = 0.15;
} // namespace

SlidingWindowDriver::StagedAxis::StagedAxis(const KernelAxis &axis, Index tile)
{
    // Taps that are a multiple of the stride apart share a sequence, unless that would stage more elements.
    const Index shared_halo = (axis.kernel - 1) * axis.dilation / axis.stride;
    has_phase_per_tap       = axis.kernel * tile <= axis.stride * (tile + shared_halo);
    phases                  = has_phase_per_tap ? axis.kernel : axis.stride;
    halo                    = has_phase_per_tap ? 0 : shared_halo;
}

std::size_t SlidingWindowDriver::reshape_for_row_tiles(const Attributes &attributes, const TensorDesc &input,
                                                       const TensorDesc &output)
{
    _attributes = attributes;
    _input      = input;
    _output     = output;

    const KernelAxis &x        = attributes.x;
    const Index       channels = output.shape[channel_axis];
    const Index       last_tap = x.position(output.shape[width_axis] - 1, x.kernel - 1);
    _has_row_kernel            = attributes.operation == WindowOperation::VectorWeights &&
                                 channels == input.shape[channel_axis] && last_tap < x.extent + x.pad_after &&
                                 supports_depthwise_row(x, attributes.y.kernel, x.kernel, channels);
    return tap_count() > max_stack_taps ? tap_count() * sizeof(Tap) : 0;
}

std::size_t SlidingWindowDriver::reshape(const Attributes &attributes, const TensorDesc &input,
                                         const TensorDesc &output, int thread_count)
{
    std::size_t scratch_bytes = reshape_for_row_tiles(attributes, input, output);

    const Index channels = output.shape[channel_axis];
    const Index height   = output.shape[height_axis];
    const Index width    = output.shape[width_axis];
    _is_nchw = attributes.layout == DataLayout::NCHW || (channels == 1 && output.strides[width_axis] == 1);

    if (_is_nchw)
    {
        const Index reads_per_output = std::min(attributes.y.stride, attributes.y.kernel) *
                                       std::min(attributes.x.stride, attributes.x.kernel);
        _columns =
            Partition(width, max_staged_columns, width > max_staged_columns ? floats_per_cache_line : 1);
        const Index max_rows = std::max(staged_elements / (reads_per_output * _columns.size), row_alignment);
        _rows                = Partition(height, max_rows, height > max_rows ? row_alignment : 1);
        _planes              = Partition(input.shape[batch_axis] * input.shape[channel_axis],
                                         outputs_per_task / (_rows.size * _columns.size));

        _staged_y     = StagedAxis(attributes.y, _rows.size);
        _staged_x     = StagedAxis(attributes.x, _columns.size);
        _row_stride   = _columns.size + _staged_x.halo;
        _phase_stride = (_rows.size + _staged_y.halo) * _row_stride;
        scratch_bytes = tap_count() * sizeof(Tap) +
                        (_rows.size + _columns.size + _staged_y.phases * _staged_x.phases * _phase_stride) *
                            sizeof(float);
    }
    else
    {
        _columns = Partition(width, std::max(outputs_per_task / channels, 8 * row_alignment));
        _rows    = Partition(height, outputs_per_task / (channels * _columns.size));
        _planes =
            Partition(input.shape[batch_axis], outputs_per_task / (channels * _columns.size * _rows.size));
    }
    const double cycles =
        static_cast<double>(output.element_count()) * static_cast<double>(tap_count() + 2) * cycles_per_tap;
    _parallel_for = ParallelFor::for_cost(_planes.count * _rows.count * _columns.count, cycles, thread_count,
                                          scratch_bytes);
    return _parallel_for.workspace_bytes();
}

void SlidingWindowDriver::run(const Arguments &arguments, const RunContext &context) const
{
    const auto run_task = [&](Index task, View scratch)
    {
        const auto [planes, rows, columns] = get_task_ranges(task, _planes, _rows, _columns);
        if (_is_nchw)
        {
            return run_nchw({planes, rows, columns}, arguments, scratch);
        }
        run_row_tile({planes,
                      rows,
                      columns,
                      {read_only_view(arguments.input), _input},
                      {},
                      {{arguments.output}, _output}},
                     arguments.weights, arguments.bias, scratch);
    };
    _parallel_for.run(context, run_task);
}

bool SlidingWindowDriver::is_mean() const
{
    return _attributes.operation == WindowOperation::Mean ||
           _attributes.operation == WindowOperation::RootMeanSquare;
}

WindowKernelArgs<float> SlidingWindowDriver::make_kernel_args(const float *weights, const float *bias) const
{
    WindowKernelArgs<float> args{};
    args.operation        = _attributes.operation;
    args.weights          = weights;
    args.bias             = bias;
    args.multiplier       = _output.shape[channel_axis] / _input.shape[channel_axis];
    args.empty_window_max = _attributes.empty_window_max;
    args.scale            = 1;
    args.activation       = _attributes.activation;
    return args;
}

void SlidingWindowDriver::convolve_rows(const RowTile &row_tile, const float *weights,
                                        const float *bias) const
{
    const KernelAxis &y_axis = _attributes.y;
    DepthwiseRowArgs  row{};
    row.first_column      = row_tile.input.first_column;
    row.input_stride      = row_tile.input.pixel_stride;
    row.input_width       = _attributes.x.extent;
    row.window            = static_cast<const ops::WindowAxis &>(_attributes.x);
    row.kernel_width      = _attributes.x.kernel;
    row.weight_row_stride = _attributes.weight_strides[1];
    row.weight_stride     = _attributes.weight_strides[2];
    row.bias              = bias;
    row.columns           = row_tile.columns;
    row.channels          = _output.shape[channel_axis];
    row.output_stride     = row_tile.output.pixel_stride;
    row.activation        = _attributes.activation;
    for (Index image = row_tile.images.first; image < row_tile.images.last; ++image)
    {
        for (Index y = row_tile.rows.first; y < row_tile.rows.last; ++y)
        {
            const Range taps = y_axis.get_valid_taps(y);
            for (Index ky = taps.first; ky < taps.last; ++ky)
            {
                row.inputs[ky - taps.first] =
                    row_tile.input.at(image, y_axis.position(y, ky), row.first_column);
            }
            row.input_count = taps.size();
            row.weights     = weights + (taps.size() > 0 ? taps.first * row.weight_row_stride : 0);
            row.output      = row_tile.output.at(image, y, row_tile.columns.first);
            run_depthwise_row(row);
        }
    }
}

void SlidingWindowDriver::run_row_tile(const RowTile &row_tile, const float *weights, const float *bias,
                                       View scratch) const
{
    if (_has_row_kernel)
    {
        return convolve_rows(row_tile, weights, bias);
    }
    const KernelAxis &y_axis = _attributes.y;
    const KernelAxis &x_axis = _attributes.x;
    // Outputs whose windows have no horizontal padding share one tap list.
    const Range interior = find_in_bounds_steps(-x_axis.pad_before, x_axis.stride, row_tile.columns.last,
                                                x_axis.extent - (x_axis.kernel - 1) * x_axis.dilation);

    Tap                     stack_taps[max_stack_taps];
    Tap *const              taps = tap_count() > max_stack_taps ? scratch.as<Tap>() : stack_taps;
    WindowKernelArgs<float> args = make_kernel_args(weights, bias);
    args.length                  = _output.shape[channel_axis];
    args.input_stride            = x_axis.stride * row_tile.input.pixel_stride;
    args.output_stride           = row_tile.output.pixel_stride;

    for (Index image = row_tile.images.first; image < row_tile.images.last; ++image)
    {
        args.input = row_tile.input.data + image * row_tile.input.image_stride;
        for (Index y = row_tile.rows.first; y < row_tile.rows.last; ++y)
        {
            const Range y_taps = y_axis.get_valid_taps(y);
            for (Index x = row_tile.columns.first; x < row_tile.columns.last; x += args.rows)
            {
                const Range x_taps = x_axis.get_valid_taps(x);
                Tap        *tap    = taps;
                for (Index ky = y_taps.first; ky < y_taps.last; ++ky)
                {
                    for (Index kx = x_taps.first; kx < x_taps.last; ++kx)
                    {
                        *tap++ = {row_tile.input.get_row_offset(y_axis.position(y, ky)) +
                                      (x_axis.position(x, kx) - row_tile.input.first_column) *
                                          row_tile.input.pixel_stride,
                                  ky * _attributes.weight_strides[1] + kx * _attributes.weight_strides[2]};
                    }
                }
                args.taps   = {taps, tap};
                args.rows   = x >= interior.first && x < interior.last ? interior.last - x : 1;
                args.output = row_tile.output.at(image, y, x);
                if (is_mean())
                {
                    args.scale = y_axis.get_mean_scale(y, _attributes.counts_padding) *
                                 x_axis.get_mean_scale(x, _attributes.counts_padding);
                }
                run_window_kernel(args);
            }
        }
    }
}

void SlidingWindowDriver::run_nchw(const Tile &tile, const Arguments &arguments, View scratch) const
{
    Tap *const   taps          = scratch.as<Tap>();
    auto *const  row_scales    = reinterpret_cast<float *>(taps + tap_count());
    float *const column_scales = row_scales + _rows.size;
    float *const staged        = column_scales + _columns.size;
    list_staged_taps(taps);
    // The padding has the same positions in every plane.
    const float fill_value =
        _attributes.operation == WindowOperation::Maximum ? _attributes.empty_window_max : 0;
    std::fill_n(staged, _staged_y.phases * _staged_x.phases * _phase_stride, fill_value);

    WindowKernelArgs<float> args = make_kernel_args(arguments.weights, arguments.bias);
    args.taps                    = {taps, taps + tap_count()};
    args.tap_group_size = !_staged_y.has_phase_per_tap && _attributes.y.dilation == _attributes.y.stride
                              ? _attributes.y.kernel
                              : 1;
    args.rows           = tile.rows.size();
    args.length         = tile.columns.size();
    args.input          = staged;
    args.input_stride   = _row_stride;
    args.output_stride  = _output.strides[height_axis];
    if (is_mean())
    {
        for (Index row = 0; row < args.rows; ++row)
        {
            row_scales[row] = _attributes.y.get_mean_scale(tile.rows.first + row, _attributes.counts_padding);
        }
        for (Index column = 0; column < args.length; ++column)
        {
            column_scales[column] =
                _attributes.x.get_mean_scale(tile.columns.first + column, _attributes.counts_padding);
        }
        args.row_scales     = row_scales;
        args.element_scales = column_scales;
    }

    for (Index plane = tile.planes.first; plane < tile.planes.last; ++plane)
    {
        const Index        image   = plane / _input.shape[channel_axis];
        const Index        channel = plane % _input.shape[channel_axis];
        const float *const input =
            arguments.input + image * _input.strides[batch_axis] + channel * _input.strides[channel_axis];
        stage_tile({input,
                    _attributes.y.extent,
                    _attributes.x.extent,
                    {_input.strides[height_axis], _input.strides[width_axis]}},
                   tile, staged);

        for (Index filter = channel * args.multiplier; filter < (channel + 1) * args.multiplier; ++filter)
        {
            if (arguments.weights != nullptr)
            {
                args.operation = WindowOperation::BroadcastWeights;
                args.weights   = arguments.weights + filter * _attributes.weight_strides[0];
                args.bias      = arguments.bias != nullptr ? arguments.bias + filter : nullptr;
            }
            args.output = arguments.output + image * _output.strides[batch_axis] +
                          filter * _output.strides[channel_axis] + tile.rows.first * args.output_stride +
                          tile.columns.first;
            run_window_kernel(args);
        }
    }
}

void SlidingWindowDriver::list_staged_taps(Tap *taps) const
{
    const auto get_phase_and_shift = [](const StagedAxis &staged, const KernelAxis &axis, Index tap)
    {
        const Index distance = tap * axis.dilation;
        return staged.has_phase_per_tap ? std::pair(tap, Index{0})
                                        : std::pair(distance % axis.stride, distance / axis.stride);
    };
    for (Index kx = 0; kx < _attributes.x.kernel; ++kx)
    {
        const auto [x_phase, x_shift] = get_phase_and_shift(_staged_x, _attributes.x, kx);
        for (Index ky = 0; ky < _attributes.y.kernel; ++ky)
        {
            const auto [y_phase, y_shift] = get_phase_and_shift(_staged_y, _attributes.y, ky);
            *taps++ = {(y_phase * _staged_x.phases + x_phase) * _phase_stride + y_shift * _row_stride +
                           x_shift,
                       ky * _attributes.weight_strides[1] + kx * _attributes.weight_strides[2]};
        }
    }
}

void SlidingWindowDriver::stage_tile(const Plane &plane, const Tile &tile, float *staged) const
{
    const auto get_positions =
        [](const StagedAxis &layout, const KernelAxis &axis, Range outputs, Index phase)
    {
        const Index begin = layout.has_phase_per_tap ? axis.position(outputs.first, phase)
                                                     : axis.position(outputs.first, 0) + phase;
        return StridedRange{begin, axis.stride, outputs.size() + layout.halo};
    };
    for (Index y_phase = 0; y_phase < _staged_y.phases; ++y_phase)
    {
        for (Index x_phase = 0; x_phase < _staged_x.phases; ++x_phase, staged += _phase_stride)
        {
            sample_plane(plane, get_positions(_staged_y, _attributes.y, tile.rows, y_phase),
                         get_positions(_staged_x, _attributes.x, tile.columns, x_phase), staged, _row_stride);
        }
    }
}
} // namespace arm_compute::cpu
