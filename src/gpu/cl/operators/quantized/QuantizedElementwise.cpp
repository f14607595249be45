#include "src/gpu/cl/GpuOperator.h"
#include "src/gpu/cl/operators/elementwise/Arguments.h"
#include "src/gpu/cl/operators/quantized/Arguments.h"

namespace arm_compute::gpu
{
namespace
{
static_assert(static_cast<int>(ops::OutputStage::Method::FixedPoint) == stage_fixed_point &&
              static_cast<int>(ops::OutputStage::Method::Float) == stage_float);

/// A kernel of quantized_elementwise.cl, which takes all the operands and then `Constants`.
template <typename... Constants>
class QuantizedElementwise : public GpuOperator
{
public:
    /// With an `axis`, the inputs after the first are vectors along it. Otherwise they broadcast.
    QuantizedElementwise(const Context &context, const char *kernel, std::optional<int> axis,
                         const Constants &...constants)
        : GpuOperator(context), _kernel(context, "quantized_elementwise.cl", kernel), _axis(axis),
          _constants(constants...)
    {
    }

    void enqueue(Views views, View /*workspace*/) const final
    {
        _kernel.launch(_kernel.make_grid(_loop.run_count), _loop, _types, views, _constants);
    }

private:
    std::size_t plan(TensorDescs operands) final
    {
        const std::size_t                                  count = operands.size() - 1;
        std::array<TensorDesc, max_quantized_operands - 1> inputs;
        for (std::size_t input = 0; input < count; ++input)
        {
            inputs[input] = _axis && input > 0
                                ? ops::broadcast_along_axis(operands[input], operands.front(), *_axis)
                                : operands[input];
            _types.types[input + 1] = get_kernel_type(operands[input].type);
        }
        _types.types[0] = get_kernel_type(operands.back().type);
        _loop = make_elementwise_loop(operands.back(), TensorDescs(inputs).first(count), vec4_run_length);
        return 0;
    }

    Kernel                   _kernel;
    std::optional<int>       _axis;
    std::tuple<Constants...> _constants;
    OperandTypes             _types{};
    ElementwiseLoop          _loop{};
};

class LookupTable final : public QuantizedElementwise<View>
{
public:
    LookupTable(const Context &context, DeviceTable table)
        : QuantizedElementwise(context, "lookup_table", std::nullopt, table.view()), _table(std::move(table))
    {
    }

private:
    DeviceTable _table;
};
} // namespace

std::unique_ptr<Operator> create(const Context &context, const ops::Quantize &attributes)
{
    return std::make_unique<QuantizedElementwise<>>(context, "quantize", attributes.axis);
}

std::unique_ptr<Operator> create(const Context &context, const ops::Dequantize &attributes)
{
    return std::make_unique<QuantizedElementwise<>>(context, "dequantize", attributes.axis);
}

std::unique_ptr<Operator> create(const Context &context, const ops::LookupTable &attributes)
{
    return std::make_unique<LookupTable>(
        context, DeviceTable(as_backend(context), std::as_bytes(std::span(attributes.table))));
}

std::unique_ptr<Operator> create(const Context &context, const ops::QuantizedBinary &attributes)
{
    static_assert(static_cast<int>(ops::QuantizedBinary::Formula::Rectified) == formula_rectified);
    const ArithmeticArguments arguments{static_cast<int>(attributes.formula),
                                        {attributes.zeros[0], attributes.zeros[1]},
                                        {attributes.multipliers[0], attributes.multipliers[1]},
                                        make_rounding(attributes.rounding)};
    return std::make_unique<QuantizedElementwise<ArithmeticArguments>>(context, "binary_quantized",
                                                                       std::nullopt, arguments);
}

std::unique_ptr<Operator> create(const Context &context, const ops::OutputStage &attributes)
{
    const OutputStageArguments arguments{
        static_cast<int>(attributes.method), attributes.real_multiplier,
        make_rounding({attributes.type, attributes.offset, attributes.bounds})};
    return std::make_unique<QuantizedElementwise<OutputStageArguments>>(context, "requantize", -1, arguments);
}
} // namespace arm_compute::gpu
