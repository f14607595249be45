#include "src/core/operators/Resize.h"

#include "src/cpu/CpuOperator.h"
#include "src/cpu/operators/layout/NchwChannelAdapter.h"
#include "src/cpu/operators/reduction/ReductionLayout.h"
#include "src/cpu/operators/resize/Resampler.h"

namespace arm_compute::cpu
{
namespace
{
constexpr double cycles_per_reduced_element = 2;

class ScaleFilter final : public AxisFilter
{
public:
    ScaleFilter(const ops::Resize &attributes, Index input_extent, Index output_extent)
        : _attributes(attributes), _input_extent(input_extent), _output_extent(output_extent)
    {
    }

    Index get_max_tap_count() const override
    {
        return _attributes.get_max_tap_count(_input_extent, _output_extent);
    }

    Range get_taps(Index position, float *weights) const override
    {
        const ops::Resize::Taps taps = _attributes.taps(position, _input_extent, _output_extent);
        weights[0]                   = taps.first_weight;
        std::fill_n(weights + 1, taps.count - 1, taps.later_weight);
        return {taps.first, taps.first + taps.count};
    }

private:
    const ops::Resize &_attributes;
    Index              _input_extent;
    Index              _output_extent;
};

class Resize final : public CpuOperator
{
public:
    explicit Resize(const ops::Resize &attributes) : _attributes(attributes) {}

    std::size_t reshape(TensorDescs operands, int thread_count) override
    {
        _input  = operands[0];
        _output = operands[1];
        // The schema rejects rows that are too long, so this is only area interpolation with a large
        // downscale.
        _reduces_areas =
            !Resampler::can_run(view_as_images(_input), make_filter(height_axis), make_filter(width_axis));
        if (_reduces_areas)
        {
            const double cycles =
                static_cast<double>(std::max(_input.element_count(), _output.element_count())) *
                cycles_per_reduced_element;
            _area_rows = ParallelFor::for_cost(_output.shape[batch_axis] * _output.shape[height_axis], cycles,
                                               thread_count);
            return 0;
        }
        return _resampler.reshape({view_as_images(_input), view_as_images(_output), _attributes.border},
                                  make_filter(height_axis), make_filter(width_axis), thread_count);
    }

    void run(Views views, const RunContext &context) const override
    {
        const float *const input  = views[0].as<float>();
        auto *const        output = views[1].as<float>();
        if (_reduces_areas)
        {
            _area_rows.run(context, [&](Index row, View) { reduce_areas(row, input, output); });
        }
        else
        {
            _resampler.run(make_filter(height_axis), make_filter(width_axis), input, output, context);
        }
    }

private:
    ScaleFilter make_filter(ImageAxis axis) const
    {
        return {_attributes, _input.shape[axis], _output.shape[axis]};
    }

    Images view_as_images(const TensorDesc &operand) const
    {
        const bool is_nchw = _attributes.layout == DataLayout::NCHW;
        return {FlatAxes(operand, 0, is_nchw ? 2 : 1),
                operand.shape[height_axis],
                operand.shape[width_axis],
                is_nchw ? 1 : operand.shape[channel_axis],
                operand.strides[height_axis],
                operand.strides[width_axis]};
    }

    /// Computes one output row of a large downscale.
    void reduce_areas(Index row, const float *input, float *output) const
    {
        const auto get_area = [&](ImageAxis axis, Index position)
        {
            const ops::Resize::Taps taps =
                _attributes.taps(position, _input.shape[axis], _output.shape[axis]);
            return Range{taps.first, taps.first + taps.count};
        };
        const Index     image = row / _output.shape[height_axis];
        const Index     y     = row % _output.shape[height_axis];
        const Partition channels(_output.shape[channel_axis], max_reduced_columns);
        output += image * _output.strides[batch_axis] + y * _output.strides[height_axis];
        for (Index x = 0; x < _output.shape[width_axis]; ++x, output += _output.strides[width_axis])
        {
            for (Index chunk = 0; chunk < channels.count; ++chunk)
            {
                const ImageBox box{image, channels.range(chunk), get_area(height_axis, y),
                                   get_area(width_axis, x)};
                double         accumulators[max_reduced_columns];
                reduce_box(Reduction::Sum, _input, _attributes.layout, input, box, accumulators);
                const auto pixels = static_cast<double>(box.rows.size() * box.columns.size());
                for (Index channel = box.channels.first; channel < box.channels.last; ++channel)
                {
                    output[channel * _output.strides[channel_axis]] =
                        static_cast<float>(accumulators[channel - box.channels.first] / pixels);
                }
            }
        }
    }

    ops::Resize _attributes;
    TensorDesc  _input;
    TensorDesc  _output;
    bool        _reduces_areas = false;
    ParallelFor _area_rows;
    Resampler   _resampler;
};
} // namespace

std::unique_ptr<Operator> create(const ops::Resize &attributes)
{
    return create_channelwise<Resize>(attributes);
}
} // namespace arm_compute::cpu
