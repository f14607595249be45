// Quantized depthwise convolution, in either layout. Each two input rows are staged as one NHWC row of int16
// pairs, with the zero point subtracted and explicit padding. One dot product then covers two vertically
// adjacent taps. The weights are paired for both parities of a window's first row.
#include "src/cpu/CpuOperator.h"
#include "src/cpu/kernels/convolution/WindowKernel.h"
#include "src/cpu/kernels/gemm/KPacking.h"
#include "src/cpu/operators/convolution/SlidingWindowDriver.h"
#include "src/cpu/operators/quantized/GemmOutputStage.h"

namespace arm_compute::cpu
{
namespace
{
/// The size of a staged row: 32 KiB.
constexpr Index target_row_length = 8192;
/// The window kernel's largest row group, and the accumulators per requantization, which stay in the L1
/// cache.
constexpr Index row_alignment          = 8;
constexpr Index accumulators_per_batch = 2048;
/// A wider window is staged for one output at a time, and only where its taps are.
constexpr Index  max_shared_window_width = 128;
constexpr Index  tasks_per_worker        = 2;
constexpr double cycles_per_tap          = 0.06;

class QuantizedDepthwise final : public CpuOperator
{
public:
    explicit QuantizedDepthwise(const ops::QuantizedGemm<ops::DepthwiseConvolution> &attributes)
        : _float_op(attributes.float_op), _output_stage(attributes.bounds, attributes.float_op.activation)
    {
    }

    std::size_t reshape(TensorDescs operands, int thread_count) override
    {
        _input   = operands[ops::image_input];
        _weights = operands[ops::weights_input];
        _output  = operands.back();
        _output_stage.reshape(operands);
        const ops::SlidingWindow window = _float_op.window.on(_input, _weights.shape[1], _weights.shape[2]);
        _y                              = {window.y, _weights.shape[1], _input.shape[height_axis]};
        _x                              = {window.x, _weights.shape[2], _input.shape[width_axis]};
        _channels                       = _output.shape[channel_axis];
        _pairs                          = _y.kernel / 2 + 1;

        const Index span    = (_x.kernel - 1) * _x.dilation + 1;
        const bool  is_wide = std::max(span, _x.stride) > max_shared_window_width;
        _column_stride      = is_wide ? _x.dilation : 1;
        _columns = is_wide
                       ? Partition(_output.shape[width_axis], 1)
                       : Partition(_output.shape[width_axis],
                                   std::max(target_row_length / (_channels * _x.stride), 2 * row_alignment),
                                   row_alignment);
        _columns_per_requantization =
            std::max(accumulators_per_batch / _channels / row_alignment * row_alignment, row_alignment);

        const int worker_count = ParallelFor::choose_worker_count(
            static_cast<double>(_output.element_count() * (_y.kernel * _x.kernel + 8)) * cycles_per_tap,
            thread_count);
        const Index column_tile_count = _output.shape[batch_axis] * _columns.count;
        _rows                         = Partition(
            _output.shape[height_axis],
            divide_up(_output.shape[height_axis],
                      worker_count == 1 ? 1 : divide_up(worker_count * tasks_per_worker, column_tile_count)));

        const Index staged_columns = get_staged_width(std::min(_columns.size, _columns.extent));
        _row_length                = round_up(staged_columns * _channels, floats_per_cache_line);
        _shared_length             = round_up(2 * _pairs * _x.kernel * _channels, floats_per_cache_line) +
                                     GemmOutputStage::get_scratch_length(_channels);
        _parallel_for =
            ParallelFor(column_tile_count * _rows.count, worker_count,
                        (_pairs * _row_length + _columns_per_requantization * _channels) * sizeof(KGroup) +
                            2 * _row_length + round_up(_pairs * _x.kernel, 4) * sizeof(Tap));
        return _shared_length * sizeof(KGroup) + _parallel_for.workspace_bytes();
    }

    void run(Views views, const RunContext &context) const override
    {
        const Index       params_length = GemmOutputStage::get_scratch_length(_channels);
        const SharedState shared{views,
                                 _output_stage.prepare(views, {0, _channels}, nullptr, context.workspace),
                                 context.workspace.as<KGroup>() + params_length};
        interleave_weights(views, shared.weights);
        _parallel_for.run(context.skip_workspace(_shared_length * sizeof(KGroup)),
                          [&](Index task, View scratch) { run_task(task, shared, scratch); });
    }

private:
    struct SharedState
    {
        Views             views;
        OutputStageParams params;
        /// [parity, pair, kernel column, channel]
        KGroup *weights;
    };

    Index get_staged_width(Index outputs) const
    {
        return ((outputs - 1) * _x.stride + (_x.kernel - 1) * _x.dilation) / _column_stride + 1;
    }

    /// With parity 1, the window starts at the second row of a pair.
    void interleave_weights(Views views, KGroup *dst) const
    {
        const auto *const weights = views[ops::weights_input].as<std::uint8_t>();
        const bool        is_uniform =
            _weights.strides[0] == 1 && _output_stage.get_common_weight_zero_point(views, {0, _channels});
        const Index merged_count = is_uniform ? _channels : 1;
        for (Index pair_index = 0; pair_index < 2 * _pairs; ++pair_index)
        {
            const Index upper = pair_index % _pairs * 2 - pair_index / _pairs;
            for (Index kx = 0; kx < _x.kernel; ++kx, dst += _channels)
            {
                for (Index channel = 0; channel < _channels; channel += merged_count)
                {
                    const auto row = [&](Index ky)
                    {
                        return ky >= 0 && ky < _y.kernel
                                   ? weights + channel * _weights.strides[0] + ky * _weights.strides[1] +
                                         kx * _weights.strides[2]
                                   : nullptr;
                    };
                    interleave_rows_int16(
                        _weights.type,
                        _output_stage.read_parameter(views, ops::weight_zero_points_input, channel),
                        row(upper), row(upper + 1), dst + channel, merged_count);
                }
            }
        }
    }

    /// Interleaves the input rows `y` and `y` + dilation under the output `columns`. Rows from `end` on count
    /// as padding, as another task may be overwriting them.
    void stage_row_pair(const SharedState &shared, Index image, Index y, Index end, Range columns,
                        KGroup *dst, std::uint8_t *row_buffer) const
    {
        const Index first_x      = _x.position(columns.first, 0);
        const Index width        = get_staged_width(columns.size());
        const Range valid        = find_in_bounds_steps(first_x, _column_stride, width, _x.extent);
        const Index pixel_stride = _column_stride * _input.strides[width_axis];
        const auto  row          = [&](Index row_y, std::uint8_t *copy) -> const std::uint8_t *
        {
            if (row_y < 0 || row_y >= end || valid.size() == 0)
            {
                return nullptr;
            }
            const std::uint8_t *const src = shared.views[ops::image_input].as<std::uint8_t>() +
                                            image * _input.strides[batch_axis] +
                                            row_y * _input.strides[height_axis] +
                                            first_x * _input.strides[width_axis] + valid.first * pixel_stride;
            if (_float_op.multiplier == 1 && pixel_stride == _channels &&
                (_channels == 1 || _input.strides[channel_axis] == 1))
            {
                return src;
            }
            for (Index repeat = 0; repeat < _float_op.multiplier; ++repeat)
            {
                copy_block(1, valid.size(), _input.shape[channel_axis], src,
                           {pixel_stride, _input.strides[channel_axis]}, copy + repeat,
                           {_channels, _float_op.multiplier});
            }
            return copy;
        };
        std::fill_n(dst, valid.first * _channels, 0);
        interleave_rows_int16(_input.type,
                              _output_stage.read_parameter(shared.views, ops::input_zero_point_input),
                              row(y, row_buffer), row(y + _y.dilation, row_buffer + _row_length),
                              dst + valid.first * _channels, valid.size() * _channels);
        std::fill(dst + valid.last * _channels, dst + width * _channels, 0);
    }

    void run_task(Index task, const SharedState &shared, View scratch) const
    {
        const auto [images, rows, columns] =
            get_task_ranges(task, Partition(_output.shape[batch_axis], 1), _rows, _columns);
        Tap *const          taps         = scratch.as<Tap>();
        auto *const         ring         = reinterpret_cast<KGroup *>(taps + round_up(_pairs * _x.kernel, 4));
        std::int32_t *const accumulators = ring + _pairs * _row_length;
        auto *const         row_buffer =
            reinterpret_cast<std::uint8_t *>(accumulators + _columns_per_requantization * _channels);

        WindowKernelArgs<KGroup> args{};
        args.tap_group_size = _x.stride == _x.dilation && _column_stride == 1 ? _x.kernel : 1;
        args.length         = _channels;
        args.input_stride   = _x.stride * _channels;
        args.output         = accumulators;
        args.output_stride  = _channels;
        args.weights        = shared.weights;

        // Output rows whose taps share input rows, a dilation apart, are processed in one pass.
        const Index row_period = _y.dilation / std::gcd(_y.stride, _y.dilation);
        const Index end        = std::min(_y.position(rows.last - 1, _y.kernel - 1) + 1, _y.extent);
        for (Index start = rows.first; start < std::min(rows.first + row_period, rows.last); ++start)
        {
            const Index top = _y.position(start, 0);
            for (Index y = start, staged = 0; y < rows.last; y += row_period)
            {
                const Index first_tap_row = (y - start) * _y.stride / _y.dilation;
                const Range pairs{first_tap_row / 2, (first_tap_row + _y.kernel + 1) / 2};
                for (staged = std::max(staged, pairs.first); staged < pairs.last; ++staged)
                {
                    stage_row_pair(shared, images.first, top + 2 * staged * _y.dilation, end, columns,
                                   ring + staged % _pairs * _row_length, row_buffer);
                }
                args.taps = list_taps(pairs, first_tap_row % 2, taps);
                for (Index x = columns.first; x < columns.last; x += args.rows)
                {
                    args.rows  = std::min(_columns_per_requantization, columns.last - x);
                    args.input = ring + (x - columns.first) * args.input_stride;
                    run_int16_window_kernel(args);
                    const Index offset = images.first * _output.strides[batch_axis] +
                                         y * _output.strides[height_axis] + x * _output.strides[width_axis];
                    _output_stage.write(shared.params, args.rows, _channels, accumulators, _channels, nullptr,
                                        shared.views.back() + offset * _output_stage.output_size(),
                                        {_output.strides[width_axis], _output.strides[channel_axis]});
                }
            }
        }
    }

    std::span<const Tap> list_taps(Range pairs, Index parity, Tap *taps) const
    {
        Tap *tap = taps;
        for (Index pair = 0; pair < pairs.size(); ++pair)
        {
            const Index row = (pairs.first + pair) % _pairs * _row_length;
            for (Index kx = 0; kx < _x.kernel; ++kx)
            {
                *tap++ = {row + kx * (_column_stride == 1 ? _x.dilation : 1) * _channels,
                          ((parity * _pairs + pair) * _x.kernel + kx) * _channels};
            }
        }
        return {taps, tap};
    }

    ops::DepthwiseConvolution _float_op;
    GemmOutputStage           _output_stage;

    TensorDesc _input;
    TensorDesc _weights;
    TensorDesc _output;
    KernelAxis _y;
    KernelAxis _x;
    Index      _channels = 0;
    /// The maximum number of row pairs under a window, and the input distance between staged columns.
    Index       _pairs                      = 0;
    Index       _column_stride              = 1;
    Index       _columns_per_requantization = 0;
    Index       _row_length                 = 0;
    Index       _shared_length              = 0;
    Partition   _rows;
    Partition   _columns;
    ParallelFor _parallel_for;
};
} // namespace

TIDEPOOL_REGISTER_CPU_OPERATOR(QuantizedGemm<ops::DepthwiseConvolution>, QuantizedDepthwise);
} // namespace arm_compute::cpu
