// Small windows use the sliding-window driver, which computes many outputs at once. A large undilated window
// is a separate reduction.
#include "src/core/operators/Pooling.h"

#include "src/cpu/CpuOperator.h"

#include "src/cpu/operators/convolution/SlidingWindowDriver.h"
#include "src/cpu/operators/fp16/Fp16Adapter.h"
#include "src/cpu/operators/layout/NchwChannelAdapter.h"
#include "src/cpu/operators/reduction/ReductionLayout.h"

#include <cmath>
#include <numeric>

namespace arm_compute::cpu
{
namespace
{
/// The window kernel accumulates in float, which is accurate up to about this many values.
constexpr Index max_sliding_window_taps = 128;
// A task is a few microseconds of work. The cost, measured with AVX2, affects only the worker count.
constexpr Index  inputs_per_task  = 16384;
constexpr double cycles_per_input = 0.25;

class Pooling final : public RowTiledOperator
{
public:
    explicit Pooling(const ops::Pooling &attributes) : _attributes(attributes) {}

    std::size_t reshape(TensorDescs operands, int thread_count) override
    {
        configure_window(operands);
        const Index taps   = _y.kernel * _x.kernel;
        const Index pixels = _output.shape[height_axis] * _output.shape[width_axis];
        _uses_sliding_window =
            (taps <= max_sliding_window_taps && pixels > 1) || _y.dilation > 1 || _x.dilation > 1;
        _channels = Partition(_input.shape[channel_axis], max_reduced_columns, max_reduced_columns);
        _windows  = Partition(_input.shape[batch_axis] * pixels * _channels.count,
                              inputs_per_task / std::min(_channels.size, _channels.extent) / taps);
        const double cycles =
            static_cast<double>(_output.element_count()) * static_cast<double>(taps) * cycles_per_input;
        _parallel_for = ParallelFor::for_cost(_windows.count, cycles, thread_count);
        return _uses_sliding_window
                   ? _sliding_window.reshape(get_window_attributes(), _input, _output, thread_count)
                   : 0;
    }

    void run(Views views, const RunContext &context) const override
    {
        const float *const input  = views[0].as<float>();
        auto *const        output = views[1].as<float>();
        if (_uses_sliding_window)
        {
            _sliding_window.run({input, nullptr, nullptr, output}, context);
        }
        else
        {
            for_each_window(context, [&](const PixelWindow &window) { reduce(window, input, output); });
        }
        if (_indices.is_present())
        {
            find_indices<float>(views, context);
        }
    }

    /// Call after the maxima are in the output.
    template <typename Element>
    void find_indices(Views views, const RunContext &context) const
    {
        for_each_window(context,
                        [&](const PixelWindow &window)
                        {
                            find_maxima(window, views[0].as<Element>(), views[1].as<Element>(),
                                        views[2].as<std::uint32_t>());
                        });
    }

    std::size_t reshape_for_row_tiles(TensorDescs operands, Index /*rows*/, Index /*columns*/) override
    {
        configure_window(operands);
        return _sliding_window.reshape_for_row_tiles(get_window_attributes(), _input, _output);
    }

    void run_row_tile(const RowTile &row_tile, Views /*views*/, View scratch) const override
    {
        _sliding_window.run_row_tile(row_tile, nullptr, nullptr, scratch);
    }

private:
    /// The window of one output pixel, for a range of channels.
    struct PixelWindow
    {
        Dims  output; ///< The coordinates of the first output.
        Index channels;
        Range y_taps;
        Range x_taps;
    };

    void configure_window(TensorDescs operands)
    {
        _input                            = operands[0];
        _output                           = operands[1];
        _indices                          = operands[2];
        const ops::Pooling::Kernel kernel = _attributes.get_kernel_size(_input);
        const ops::SlidingWindow   window =
            _attributes.window.resolve_padding(_input, kernel.height, kernel.width);
        _y = {window.y, kernel.height, _input.shape[height_axis]};
        _x = {window.x, kernel.width, _input.shape[width_axis]};
    }

    SlidingWindowDriver::Attributes get_window_attributes() const
    {
        using enum WindowOperation;
        const PoolingType type = _attributes.type;
        return {.operation        = type == PoolingType::MAX   ? Maximum
                                    : type == PoolingType::AVG ? Mean
                                                               : RootMeanSquare,
                .layout           = _attributes.layout,
                .y                = _y,
                .x                = _x,
                .empty_window_max = _attributes.empty_window_max,
                .counts_padding   = _attributes.counts_padding};
    }

    static Index get_offset(const TensorDesc &image, const Dims &position)
    {
        return std::inner_product(position.begin(), position.end(), image.strides.begin(), Index{0});
    }

    /// The coordinates of the input under a tap.
    Dims get_input_position(const Dims &output, Index ky, Index kx) const
    {
        return {output[batch_axis], output[channel_axis], _y.position(output[height_axis], ky),
                _x.position(output[width_axis], kx)};
    }

    template <typename Callback>
    void for_each_window(const RunContext &context, const Callback &callback) const
    {
        const auto run_task = [&](Index task, View)
        {
            for (Index window_index = _windows.begin(task);
                 window_index < _windows.begin(task) + _windows.length(task); ++window_index)
            {
                const Index chunk = window_index % _channels.count;
                const Index pixel = window_index / _channels.count;
                const Index x     = pixel % _output.shape[width_axis];
                const Index y     = pixel / _output.shape[width_axis] % _output.shape[height_axis];
                const Index image = pixel / _output.shape[width_axis] / _output.shape[height_axis];
                callback(PixelWindow{{image, _channels.begin(chunk), y, x},
                                     _channels.length(chunk),
                                     _y.get_valid_taps(y),
                                     _x.get_valid_taps(x)});
            }
        };
        _parallel_for.run(context, run_task);
    }

    void reduce(const PixelWindow &window, const float *input, float *output) const
    {
        const PoolingType type      = _attributes.type;
        const Reduction   reduction = type == PoolingType::MAX   ? Reduction::Maximum
                                      : type == PoolingType::AVG ? Reduction::Sum
                                                                 : Reduction::SumOfSquares;

        const Dims origin = get_input_position(window.output, window.y_taps.first, window.x_taps.first);
        const auto range  = [&](ImageAxis axis, Index size)
        { return Range{origin[axis], origin[axis] + size}; };
        const ImageBox box{origin[batch_axis], range(channel_axis, window.channels),
                           range(height_axis, window.y_taps.size()), range(width_axis, window.x_taps.size())};
        double         results[max_reduced_columns];
        reduce_box(reduction, _input, _attributes.layout, input, box, results);

        const float scale = _y.get_mean_scale(window.output[height_axis], _attributes.counts_padding) *
                            _x.get_mean_scale(window.output[width_axis], _attributes.counts_padding);
        output += get_offset(_output, window.output);
        for (Index channel = 0; channel < window.channels; ++channel)
        {
            const double result = type == PoolingType::MAX
                                      ? std::max<double>(results[channel], _attributes.empty_window_max)
                                      : results[channel] * scale;
            output[channel * _output.strides[channel_axis]] =
                static_cast<float>(type == PoolingType::L2 ? std::sqrt(result) : result);
        }
    }

    /// A window that holds no maximum, being all padding, gets index 0.
    template <typename Element>
    void find_maxima(const PixelWindow &window, const Element *input, const Element *output,
                     std::uint32_t *indices) const
    {
        const TensorDesc index_layout = ops::Pooling::get_index_layout(_input);
        const auto       find         = [&](const Dims &position) -> Index
        {
            const float maximum = output[get_offset(_output, position)];
            for (Index ky = window.y_taps.first; ky < window.y_taps.last; ++ky)
            {
                for (Index kx = window.x_taps.first; kx < window.x_taps.last; ++kx)
                {
                    const Dims source = get_input_position(position, ky, kx);
                    if (const float value = input[get_offset(_input, source)];
                        value == maximum || std::isnan(value))
                    {
                        return _attributes.indices == ops::Pooling::Indices::InWindow
                                   ? ky * _x.kernel + kx
                                   : get_offset(index_layout, source);
                    }
                }
            }
            return 0;
        };
        Dims position = window.output;
        for (Index channel = 0; channel < window.channels; ++channel, ++position[channel_axis])
        {
            indices[get_offset(_indices, position)] = static_cast<std::uint32_t>(find(position));
        }
    }

    ops::Pooling _attributes;
    TensorDesc   _input;
    TensorDesc   _output;
    TensorDesc   _indices;
    KernelAxis   _y;
    KernelAxis   _x;

    bool                _uses_sliding_window = false;
    SlidingWindowDriver _sliding_window;

    Partition   _channels;
    Partition   _windows; // Over (pixel, channel chunk).
    ParallelFor _parallel_for;
};

class Fp16IndexedPooling final : public CpuOperator
{
public:
    explicit Fp16IndexedPooling(ops::Pooling attributes) : _windows(attributes)
    {
        attributes.indices = ops::Pooling::Indices::None;
        _maxima            = create_fp16(attributes);
    }

    std::size_t reshape(TensorDescs operands, int thread_count) override
    {
        _windows.reshape(operands, thread_count);
        return _maxima->reshape(std::array{operands[0], operands[1], TensorDesc()}, thread_count);
    }

    void run(Views views, const RunContext &context) const override
    {
        _maxima->run(views, context);
        _windows.find_indices<half>(views, context);
    }

private:
    Pooling                   _windows;
    std::unique_ptr<Operator> _maxima;
};
} // namespace

std::unique_ptr<Operator> create_fp16_indexed_pooling(const ops::Pooling &attributes)
{
    return std::make_unique<Fp16IndexedPooling>(attributes);
}

std::unique_ptr<Operator> create(const ops::Pooling &attributes)
{
    return create_channelwise<Pooling>(attributes);
}
} // namespace arm_compute::cpu
