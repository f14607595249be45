// A tensor of any rank and strides is viewed as images whose height and width are the resized axes.
#include "src/core/operators/Resize.h"
#include "src/cpu/CpuOperator.h"
#include "src/cpu/operators/layout/StridedCopy.h"
#include "src/cpu/operators/resize/Resampler.h"

#include <cstring>

namespace arm_compute::cpu
{
namespace
{
using Axis      = ops::Interpolate::Axis;
using Footprint = ops::Interpolate::Footprint;

enum OperandIndex
{
    input_index,
    region_index,
    scales_index,
    sizes_index,
    output_index
};

constexpr Index  channels_per_chunk = 64;
constexpr double cycles_per_pixel   = 20;

Index clamp_tap(const Axis &axis, Index tap)
{
    return std::clamp<Index>(tap, 0, axis.from - 1);
}

/// Taps outside the axis are clamped to its ends, which leaves the resampler's border for extrapolation.
class Filter final : public AxisFilter
{
public:
    Filter(const ops::Interpolate &attributes, const Axis &axis) : _attributes(attributes), _axis(axis) {}

    Index get_max_tap_count() const override { return _attributes.get_max_tap_count(_axis); }

    Range get_taps(Index position, float *weights) const override
    {
        const std::optional<Footprint> footprint = _attributes.footprint(_axis, position);
        if (!footprint)
        {
            weights[0] = 1;
            return {-1, 0};
        }
        const Range clamped_taps{clamp_tap(_axis, footprint->taps.first),
                                 clamp_tap(_axis, footprint->taps.last - 1) + 1};
        std::fill_n(weights, clamped_taps.size(), 0.0f);
        double weight_sum = 0;
        for (Index tap = footprint->taps.first; tap < footprint->taps.last; ++tap)
        {
            const double weight = _attributes.weight(*footprint, tap);
            weights[clamp_tap(_axis, tap) - clamped_taps.first] += static_cast<float>(weight);
            weight_sum += weight;
        }
        std::for_each_n(weights, clamped_taps.size(),
                        [&](float &weight) { weight /= static_cast<float>(weight_sum); });
        return clamped_taps;
    }

private:
    const ops::Interpolate &_attributes;
    const Axis             &_axis;
};

/// The image role of each tensor axis. Any role may be unassigned.
struct AxisRoles
{
    AxisRoles(const ops::Interpolate::AxisList &axes, const TensorDesc &input, const TensorDesc &output)
    {
        for (const Index axis : get_memory_order(output))
        {
            if (axes[axis].changes())
            {
                height = std::exchange(width, axis);
            }
            else if (!channels && output.shape[axis] > 1 && input.strides[axis] == 1 &&
                     output.strides[axis] == 1)
            {
                channels = axis;
            }
            else
            {
                planes.push_back(axis);
            }
        }
    }

    Images view_as_images(const TensorDesc &operand) const
    {
        const auto extent = [&](std::optional<Index> axis) { return axis ? operand.shape[*axis] : 1; };
        const auto stride = [&](std::optional<Index> axis) { return axis ? operand.strides[*axis] : 0; };
        return {FlatAxes(permuted(operand, planes), 0, planes.size()),
                extent(height),
                extent(width),
                extent(channels),
                stride(height),
                stride(width)};
    }

    Dims                 planes;
    std::optional<Index> height;
    std::optional<Index> width;
    std::optional<Index> channels;
};

class Interpolate final : public CpuOperator
{
public:
    explicit Interpolate(const ops::Interpolate &attributes) : _attributes(attributes) {}

    std::size_t reshape(TensorDescs operands, int thread_count) override
    {
        const auto get_optional = [&](OperandIndex index)
        { return operands[index].is_present() ? &operands[index] : nullptr; };
        const TensorDesc &input  = operands[input_index];
        const TensorDesc &output = operands[output_index];
        const auto axes = *_attributes.resolve(input, get_optional(region_index), get_optional(scales_index),
                                               get_optional(sizes_index));
        const AxisRoles roles(axes, input, output);
        if (!roles.width)
        {
            _method = Method::Copy;
            _copy   = StridedCopy(input, output, thread_count);
            return 0;
        }

        _ys           = roles.height ? axes[*roles.height] : Axis{};
        _xs           = axes[*roles.width];
        _input        = roles.view_as_images(input);
        _output       = roles.view_as_images(output);
        _element_size = input.element_size();
        const Filter ys(_attributes, _ys);
        const Filter xs(_attributes, _xs);
        if (input.type == DataType::F32 && Resampler::can_run(_input, ys, xs))
        {
            _method = Method::Resample;
            return _resampler.reshape({_input, _output, _attributes.extrapolation}, ys, xs, thread_count);
        }

        _method             = input.type == DataType::F32 ? Method::SumPixels : Method::CopyPixels;
        const Index  rows   = _output.planes.count() * _output.height;
        const double pixels = static_cast<double>(rows * _output.width) *
                              static_cast<double>(ys.get_max_tap_count()) *
                              static_cast<double>(xs.get_max_tap_count());
        _rows               = ParallelFor::for_cost(rows, pixels * cycles_per_pixel, thread_count);
        return 0;
    }

    void run(Views views, const RunContext &context) const override
    {
        const View input  = views[input_index];
        const View output = views[output_index];
        if (_method == Method::Copy)
        {
            _copy.run(context, input, output);
        }
        else if (_method == Method::Resample)
        {
            _resampler.run(Filter(_attributes, _ys), Filter(_attributes, _xs), input.as<float>(),
                           output.as<float>(), context);
        }
        else
        {
            _rows.run(context, [&](Index row, View) { write_row(row, input, output); });
        }
    }

private:
    /// The last two are per-pixel fallbacks for cases that the resampler does not support.
    enum class Method
    {
        Copy,
        Resample,
        SumPixels,
        CopyPixels
    };

    void write_row(Index row, View input, View output) const
    {
        const Index                    plane = row / _output.height;
        const Index                    y     = row % _output.height;
        const std::optional<Footprint> rows  = _attributes.footprint(_ys, y);
        for (Index x = 0; x < _output.width; ++x)
        {
            const std::optional<Footprint> columns = _attributes.footprint(_xs, x);
            const Index                    dst     = _output.get_offset(plane, y, x);
            if (!rows || !columns)
            {
                std::fill_n(output.as<float>() + dst, _output.channels, _attributes.extrapolation);
            }
            else if (_method == Method::SumPixels)
            {
                sum_pixels(input.as<float>() + _input.planes.get_offset(plane), *rows, *columns,
                           output.as<float>() + dst);
            }
            else
            {
                const Index src = _input.get_offset(plane, rows->taps.first, columns->taps.first);
                std::memcpy(output.as<std::byte>() + dst * _element_size,
                            input.as<std::byte>() + src * _element_size, _output.channels * _element_size);
            }
        }
    }

    void sum_pixels(const float *image, const Footprint &rows, const Footprint &columns, float *dst) const
    {
        for (Index begin = 0; begin < _output.channels; begin += channels_per_chunk)
        {
            const Index count = std::min(channels_per_chunk, _output.channels - begin);
            double      accumulators[channels_per_chunk]{};
            double      weight_sum = 0;
            for (Index y = rows.taps.first; y < rows.taps.last; ++y)
            {
                const float *const input_row  = image + clamp_tap(_ys, y) * _input.row_stride + begin;
                const double       row_weight = _attributes.weight(rows, y);
                for (Index x = columns.taps.first; x < columns.taps.last; ++x)
                {
                    const float *const pixel  = input_row + clamp_tap(_xs, x) * _input.pixel_stride;
                    const double       weight = row_weight * _attributes.weight(columns, x);
                    std::transform(accumulators, accumulators + count, pixel, accumulators,
                                   [&](double sum, float value) { return sum + weight * value; });
                    weight_sum += weight;
                }
            }
            std::transform(accumulators, accumulators + count, dst + begin,
                           [&](double sum) { return static_cast<float>(sum / weight_sum); });
        }
    }

    ops::Interpolate _attributes;
    Method           _method = Method::Copy;
    Axis             _ys;
    Axis             _xs;
    Images           _input;
    Images           _output;
    Index            _element_size = 0;
    StridedCopy      _copy;
    Resampler        _resampler;
    ParallelFor      _rows;
};
} // namespace

TIDEPOOL_REGISTER_CPU_OPERATOR(Interpolate, Interpolate);
} // namespace arm_compute::cpu
