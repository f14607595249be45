#include "src/cpu/kernels/quantized/QuantizedElementwise.h"
#include "src/cpu/CpuOperator.h"
#include "src/cpu/kernels/common/Elements.h"
#include "src/cpu/operators/elementwise/ElementwiseLoop.h"

namespace arm_compute::cpu
{
namespace
{
constexpr std::int32_t zero_value = 0;

TensorDesc default_to_zero(const TensorDesc &operand)
{
    return operand.is_present() ? operand : TensorDesc{DataType::S32};
}

View default_to_zero(View view)
{
    return view.handle != nullptr ? view : read_only_view(&zero_value);
}

/// Quantize or Dequantize.
class QuantizeOrDequantize final : public CpuOperator
{
public:
    QuantizeOrDequantize(int axis, bool quantizes) : _axis(axis), _quantizes(quantizes) {}

    std::size_t reshape(TensorDescs operands, int thread_count) override
    {
        const TensorDesc &input      = operands.front();
        _type                        = _quantizes ? operands.back().type : input.type;
        _zero_points                 = operands[2];
        const TensorDesc zero_points = _zero_points.is_present()
                                           ? make_dense(DataType::S32, _zero_points.shape)
                                           : TensorDesc{DataType::S32};
        _loop = ElementwiseLoop({input, ops::broadcast_along_axis(operands[1], input, _axis),
                                 ops::broadcast_along_axis(zero_points, input, _axis)},
                                operands.back(), thread_count);
        return zero_points.element_count() * sizeof(std::int32_t);
    }

    void run(Views views, const RunContext &context) const override
    {
        for (Index index = 0; index < _zero_points.element_count(); ++index)
        {
            context.workspace.as<std::int32_t>()[index] = read_integer(
                _zero_points.type, views[2].as<void>(), index > 0 ? index * _zero_points.strides[0] : 0);
        }
        _loop.run(context, std::array{views[0], views[1], context.workspace, views.back()},
                  [&](const ElementwiseBlock &block) { (_quantizes ? quantize : dequantize)(_type, block); });
    }

private:
    int             _axis;
    bool            _quantizes;
    DataType        _type = DataType::UNKNOWN;
    TensorDesc      _zero_points;
    ElementwiseLoop _loop;
};

class DynamicQuantize final : public CpuOperator
{
public:
    explicit DynamicQuantize(const ops::DynamicQuantize & /*attributes*/) {}

    std::size_t reshape(TensorDescs operands, int thread_count) override
    {
        _chunks = Partition(operands[Port::floats_input].element_count(),
                            std::max(min_chunk_length, divide_up(operands[Port::floats_input].element_count(),
                                                                 max_chunk_count)),
                            4 * floats_per_cache_line);
        _parallel_for = ParallelFor::for_cost(
            _chunks.count, static_cast<double>(_chunks.extent) * cycles_per_element, thread_count);
        return 0;
    }

    void run(Views views, const RunContext &context) const override
    {
        const float *const                      floats = views[Port::floats_input].as<float>();
        std::array<FloatRange, max_chunk_count> ranges;
        _parallel_for.run(
            context, [&](Index chunk, View)
            { ranges[chunk] = find_float_range(floats + _chunks.begin(chunk), _chunks.length(chunk)); });
        const float min = std::ranges::min(ranges, {}, &FloatRange::min).min;
        const float max = std::ranges::max(ranges, {}, &FloatRange::max).max;

        const float        range_scale = (max - min) / UINT8_MAX;
        const float        scale = *views[Port::scale_output].as<float>() = range_scale > 0 ? range_scale : 1;
        const std::int32_t zero_point = *views[Port::zero_output].as<std::uint8_t>() =
            convert<std::uint8_t>(std::nearbyint(-min / scale));
        const auto write = [&](Index chunk, View)
        {
            quantize(
                DataType::U8,
                {1,
                 _chunks.length(chunk),
                 views[Port::bytes_output].as<std::uint8_t>() + _chunks.begin(chunk),
                 0,
                 {{{floats + _chunks.begin(chunk), 0, true}, {&scale, 0, false}, {&zero_point, 0, false}}}});
        };
        _parallel_for.run(context, write);
    }

private:
    using Port = ops::DynamicQuantize::Port;

    static constexpr Index  min_chunk_length   = 8192;
    static constexpr Index  max_chunk_count    = 64;
    static constexpr double cycles_per_element = 0.5;

    Partition   _chunks;
    ParallelFor _parallel_for;
};

class QuantizedBinary final : public CpuOperator
{
public:
    explicit QuantizedBinary(const ops::QuantizedBinary &attributes) : _attributes(attributes) {}

    std::size_t reshape(TensorDescs operands, int thread_count) override
    {
        _types = {operands[0].type, operands[1].type};
        _loop  = ElementwiseLoop(operands.first(2), operands.back(), thread_count);
        return 0;
    }

    void run(Views views, const RunContext &context) const override
    {
        _loop.run(context, views, [&](const ElementwiseBlock &block)
                  { compute_quantized_binary(_attributes, _types, block); });
    }

private:
    ops::QuantizedBinary _attributes;
    InputTypes           _types{};
    ElementwiseLoop      _loop;
};

class OutputStage final : public CpuOperator
{
public:
    explicit OutputStage(const ops::OutputStage &attributes) : _attributes(attributes) {}

    std::size_t reshape(TensorDescs operands, int thread_count) override
    {
        const auto per_column = [&](std::size_t input)
        { return default_to_zero(ops::broadcast_along_axis(operands[input], operands.front(), -1)); };
        _loop = ElementwiseLoop({operands.front(), per_column(1), per_column(2), per_column(3)},
                                operands.back(), thread_count);
        return 0;
    }

    void run(Views views, const RunContext &context) const override
    {
        _loop.run(context, std::array{views[0], default_to_zero(views[1]), views[2], views[3], views.back()},
                  [&](const ElementwiseBlock &block) { requantize(_attributes, block); });
    }

private:
    ops::OutputStage _attributes;
    ElementwiseLoop  _loop;
};
} // namespace

std::unique_ptr<Operator> create(const ops::Quantize &attributes)
{
    return std::make_unique<QuantizeOrDequantize>(attributes.axis, true);
}

std::unique_ptr<Operator> create(const ops::Dequantize &attributes)
{
    return std::make_unique<QuantizeOrDequantize>(attributes.axis, false);
}

std::unique_ptr<Operator> create(const ops::LookupTable &attributes)
{
    const auto look_up = [attributes](const void *const *inputs, void *output, Index count)
    {
        apply_lookup_table(attributes, static_cast<const std::uint8_t *>(inputs[0]),
                           static_cast<std::uint8_t *>(output), count);
    };
    return create_row_kernel_operator(1, [look_up](TensorDescs) { return std::cref(look_up); });
}

TIDEPOOL_REGISTER_CPU_OPERATOR(DynamicQuantize, DynamicQuantize);
TIDEPOOL_REGISTER_CPU_OPERATOR(QuantizedBinary, QuantizedBinary);
TIDEPOOL_REGISTER_CPU_OPERATOR(OutputStage, OutputStage);
} // namespace arm_compute::cpu
