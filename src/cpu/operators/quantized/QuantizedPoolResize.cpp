// Quantized pooling and resizing, in either layout. For a range of an output row, the input rows are reduced
// vertically into one row of accumulators, and each window is then reduced horizontally.
#include "src/cpu/CpuOperator.h"
#include "src/cpu/kernels/quantized/QuantizedElementwise.h"
#include "src/cpu/kernels/quantized/QuantizedPool.h"
#include "src/cpu/operators/convolution/SlidingWindowDriver.h"

namespace arm_compute::cpu
{
namespace
{
/// The length of the accumulator row, unless one window is longer: 16 KiB.
constexpr Index  target_accumulator_count = 4096;
constexpr Index  max_columns              = 256;
constexpr Index  max_channels             = 512;
constexpr Index  inputs_per_task          = 32768;
constexpr double cycles_per_input         = 0.3;

class QuantizedWindowOperator : public CpuOperator
{
public:
    QuantizedWindowOperator(const ops::RequantParams &requant_params, DataLayout layout, bool is_maximum)
        : _requant_params(requant_params), _layout(layout), _is_maximum(is_maximum)
    {
    }

    std::size_t reshape(TensorDescs operands, int thread_count) final
    {
        _input                           = operands.front();
        _output                          = operands.back();
        const WindowBounds window_bounds = configure_window();

        const Index channels = _output.shape[channel_axis];
        _channels            = Partition(
            channels,
            _layout == DataLayout::NHWC ? std::clamp<Index>(target_accumulator_count / window_bounds.span,
                                                            floats_per_cache_line, max_channels)
                                        : 1,
            _layout == DataLayout::NHWC && channels > floats_per_cache_line ? floats_per_cache_line : 1);
        _columns = Partition(
            _output.shape[width_axis],
            std::min(target_accumulator_count / (_channels.size * window_bounds.stride), max_columns));
        _accumulator_count =
            ((_columns.size - 1) * window_bounds.stride + window_bounds.span) * _channels.size;
        _rows   = Partition(_output.shape[height_axis], inputs_per_task / _accumulator_count);
        _planes = Partition(_output.shape[batch_axis] * _channels.count,
                            inputs_per_task / (_accumulator_count * _rows.size));

        const auto elements = static_cast<double>(_input.element_count() + 4 * _output.element_count());
        _parallel_for       = ParallelFor::for_cost(
            _planes.count * _rows.count * _columns.count, elements * cycles_per_input, thread_count,
            _columns.size * sizeof(WeightedTaps) +
                (_accumulator_count + _columns.size * _channels.size) * sizeof(float));
        return _parallel_for.workspace_bytes();
    }

    void run(Views views, const RunContext &context) const final
    {
        _parallel_for.run(context, [&](Index task, View scratch) { run_task(task, views, scratch); });
    }

protected:
    /// Horizontal upper bounds: the distance between adjacent windows, and the width of one.
    struct WindowBounds
    {
        Index stride;
        Index span;
    };

    /// Called by reshape() once `_input` and `_output` are set.
    virtual WindowBounds configure_window() = 0;
    /// Taps outside the image read `_border` if it is set, and the edge otherwise.
    virtual WeightedTaps get_taps(ImageAxis axis, Index position) const = 0;

    TensorDesc                  _input;
    TensorDesc                  _output;
    std::optional<std::int32_t> _border;

private:
    void run_task(Index task, Views views, View scratch) const
    {
        const auto [planes, rows, columns] = get_task_ranges(task, _planes, _rows, _columns);
        const std::span windows(scratch.as<WeightedTaps>(), columns.size());
        auto *const     accumulators = reinterpret_cast<std::int32_t *>(windows.data() + _columns.size);
        auto *const     means        = reinterpret_cast<float *>(accumulators + _accumulator_count);

        Range read{max_extent, -1};
        for (Index x = columns.first; x < columns.last; ++x)
        {
            const WeightedTaps &window = windows[x - columns.first] = get_taps(width_axis, x);
            read = window.count > 0
                       ? Range{std::min(read.first, window.first),
                               std::max(read.last, window.first + (window.count - 1) * window.stride + 1)}
                       : read;
        }
        read = read.size() > 0 ? read : Range();
        std::ranges::for_each(windows, [&](WeightedTaps &window) { window.first -= read.first; });

        for (Index plane = planes.first; plane < planes.last; ++plane)
        {
            const Range channels  = _channels.range(plane % _channels.count);
            const auto  get_plane = [&](const TensorDesc &image, View view)
            {
                return view.as<std::uint8_t>() + plane / _channels.count * image.strides[batch_axis] +
                       channels.first * image.strides[channel_axis];
            };
            for (Index y = rows.first; y < rows.last; ++y)
            {
                const WeightedTaps y_taps = get_taps(height_axis, y);
                reduce_rows_vertically(get_plane(_input, views.front()), y_taps, read, channels.size(),
                                       accumulators);
                reduce_windows(
                    {windows, channels.size(), _is_maximum, _requant_params.multiplier, y_taps.divisor},
                    accumulators, means);

                std::uint8_t *const dst = get_plane(_output, views.back()) + y * _output.strides[height_axis];
                for_each_run(_output, columns, channels.size(), [&](Index position, Index offset, Index count)
                             { round_row(_requant_params.rounding, means + position, dst + offset, count); });
            }
        }
    }

    /// Calls `callback(position, offset, count)` for each contiguous run of `channels` channels in `columns`.
    template <typename Callback>
    static void for_each_run(const TensorDesc &image, Range columns, Index channels, const Callback &callback)
    {
        const Index merged_count = image.strides[width_axis] == channels ? columns.size() : 1;
        for (Index x = columns.first; x < columns.last; x += merged_count)
        {
            callback((x - columns.first) * channels, x * image.strides[width_axis], merged_count * channels);
        }
    }

    void reduce_rows_vertically(const std::uint8_t *image, const WeightedTaps &y_taps, Range read,
                                Index channels, std::int32_t *accumulators) const
    {
        const VerticalPassParams params{_input.type, _requant_params.input_zero_point, _is_maximum};
        const Index              width = _input.shape[width_axis];
        const Range valid{std::clamp<Index>(read.first, 0, width), std::clamp<Index>(read.last, 0, width)};
        const std::int32_t  border = _border.value_or(0) - _requant_params.input_zero_point;
        std::int32_t *const base   = accumulators + (valid.first - read.first) * channels;
        std::fill_n(accumulators, read.size() * channels, _is_maximum ? INT32_MIN : 0);
        for (Index tap = 0; tap < y_taps.count; ++tap)
        {
            const Index y       = y_taps.first + tap * y_taps.stride;
            const Index nearest = std::clamp<Index>(y, 0, _input.shape[height_axis] - 1);
            if (_border && y != nearest)
            {
                std::for_each_n(base, valid.size() * channels, [&](std::int32_t &accumulator)
                                { accumulator += y_taps.weight(tap) * border; });
                continue;
            }
            for_each_run(_input, valid, channels,
                         [&](Index position, Index offset, Index count)
                         {
                             accumulate_int8_row(params, y_taps.weight(tap),
                                                 image + nearest * _input.strides[height_axis] + offset,
                                                 base + position, count);
                         });
        }
        for (const Index x : {Index{-1}, width})
        {
            if (x >= read.first && x < read.last)
            {
                std::int32_t *const outside = accumulators + (x - read.first) * channels;
                if (_border)
                {
                    std::fill_n(outside, channels, y_taps.divisor * border);
                }
                else
                {
                    std::copy_n(outside + (x < 0 ? channels : -channels), channels, outside);
                }
            }
        }
    }

    ops::RequantParams _requant_params;
    DataLayout         _layout;
    bool               _is_maximum;

    Partition   _planes; // Over (image, channel chunk).
    Partition   _channels;
    Partition   _rows;
    Partition   _columns;
    Index       _accumulator_count = 0;
    ParallelFor _parallel_for;
};

class QuantizedPooling final : public QuantizedWindowOperator
{
public:
    explicit QuantizedPooling(const ops::QuantizedPooling &attributes)
        : QuantizedWindowOperator(attributes.requant_params, attributes.float_op.layout,
                                  attributes.float_op.type == PoolingType::MAX),
          _float_op(attributes.float_op)
    {
    }

private:
    WindowBounds configure_window() override
    {
        const ops::Pooling::Kernel kernel = _float_op.get_kernel_size(_input);
        const ops::SlidingWindow   window = _float_op.window.on(_input, kernel.height, kernel.width);
        _y                                = {window.y, kernel.height, _input.shape[height_axis]};
        _x                                = {window.x, kernel.width, _input.shape[width_axis]};
        return {std::min(_x.stride, _x.extent), std::min((_x.kernel - 1) * _x.dilation + 1, _x.extent)};
    }

    WeightedTaps get_taps(ImageAxis axis, Index position) const override
    {
        const KernelAxis &window_axis = axis == height_axis ? _y : _x;
        const Range       valid       = window_axis.get_valid_taps(position);
        const Index       divisor =
            _float_op.type == PoolingType::MAX
                ? 1
                : std::max<Index>(window_axis.count_taps(position, _float_op.counts_padding), 1);
        return {window_axis.position(position, valid.first), valid.size(), window_axis.dilation, 1, 1,
                static_cast<std::int32_t>(divisor)};
    }

    ops::Pooling _float_op;
    KernelAxis   _y;
    KernelAxis   _x;
};

class QuantizedResize final : public QuantizedWindowOperator
{
public:
    explicit QuantizedResize(const ops::QuantizedResize &attributes)
        : QuantizedWindowOperator(attributes.requant_params, attributes.float_op.layout, false),
          _attributes(attributes)
    {
        if (attributes.float_op.border)
        {
            _border = static_cast<std::int32_t>(*attributes.float_op.border);
        }
    }

private:
    WindowBounds configure_window() override
    {
        const Index input_width  = _input.shape[width_axis];
        const Index output_width = _output.shape[width_axis];
        // With aligned corners, the outputs span the input in one step fewer.
        return {divide_up(input_width, std::max<Index>(output_width - 1, 1)),
                _attributes.float_op.get_max_tap_count(input_width, output_width)};
    }

    WeightedTaps get_taps(ImageAxis axis, Index position) const override
    {
        const auto [first, count, first_weight, later_weight] =
            _attributes.taps(position, _input.shape[axis], _output.shape[axis]);
        return {
            first,        count,        1,
            first_weight, later_weight, static_cast<std::int32_t>(first_weight + (count - 1) * later_weight)};
    }

    ops::QuantizedResize _attributes;
};
} // namespace

TIDEPOOL_REGISTER_CPU_OPERATOR(QuantizedPooling, QuantizedPooling);
TIDEPOOL_REGISTER_CPU_OPERATOR(QuantizedResize, QuantizedResize);
} // namespace arm_compute::cpu
