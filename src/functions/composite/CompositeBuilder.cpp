#include "src/functions/composite/CompositeBuilder.h"

#include "arm_compute/core/utils/DataTypeUtils.h"
#include "src/core/operators/Checks.h"

#include <bit>

namespace arm_compute::functions
{
namespace
{
DataType get_carrier_type(DataType type)
{
    const std::size_t size = data_size_from_type(type);
    return size == 1 ? DataType::U8 : size == 2 ? DataType::F16 : size == 4 ? DataType::S32 : DataType::S64;
}

std::uint64_t encode_bits(const PixelValue &value, DataType type)
{
    switch (type)
    {
        case DataType::BFLOAT16:
            return std::bit_cast<std::uint32_t>(value.get<float>()) >> 16;
        case DataType::F16:
            return std::bit_cast<std::uint16_t>(half(value.get<float>()));
        case DataType::F32:
            return std::bit_cast<std::uint32_t>(value.get<float>());
        case DataType::F64:
            return std::bit_cast<std::uint64_t>(value.get<double>());
        default:
            return value.get<double>() < 0 ? value.get<std::int64_t>() : value.get<std::uint64_t>();
    }
}
} // namespace

CompositeBuilder::CompositeBuilder(ArgumentInfos arguments, InPlace in_place)
    : _arguments(arguments), _composite{.arity = {arguments.size() - 1, 1}, .in_place = in_place}
{
}

void CompositeBuilder::require(const Status &status)
{
    if (_status)
    {
        _status = status;
    }
}

void CompositeBuilder::require_types(std::initializer_list<DataType> types)
{
    const ops::NamedOperand first = _arguments.front().get_named_operand();
    require(ops::check_types({first}, types));
    for (const ArgumentInfo &input : _arguments.first(_composite.arity.inputs))
    {
        require(ops::check_same_type(first, input.get_named_operand()));
    }
}

void CompositeBuilder::require_float_or_quantized(const ActivationLayerInfo &activation)
{
    if (activation.enabled() && !is_data_type_float(get_type(0)) && !is_data_type_quantized(get_type(0)))
    {
        require(make_error("{} is {}, which takes no activation", _arguments.front().name, get_type(0)));
    }
}

bool CompositeBuilder::are_quantized_alike(std::size_t count) const
{
    const ArgumentInfo &first    = _arguments.front();
    const auto          is_alike = [&](const ArgumentInfo &other)
    {
        return other.needs_quantization ||
               (other.operand.type == first.operand.type && other.quantization == first.quantization);
    };
    return first.get_quant_params() && std::ranges::all_of(_arguments.first(count), is_alike);
}

ValueId CompositeBuilder::read_as(std::size_t input, DataType type)
{
    if (!_arguments[input].operand.is_present())
    {
        return no_value;
    }
    _composite.input_operands.push_back(input);
    return _composite.ir.inputs.emplace_back(_composite.ir.add_value(_arguments[input].name, type));
}

ValueId CompositeBuilder::read_bits(std::size_t input)
{
    return read_as(input, get_carrier_type(get_type(input)));
}

ValueId CompositeBuilder::read_values(std::size_t input, DataType integer_type)
{
    if (!is_data_type_quantized(get_type(input)))
    {
        return convert(read_storage(input),
                       is_data_type_float(get_type(input)) ? DataType::F32 : integer_type);
    }
    const ops::QuantParams params = require(_arguments[input].get_quant_params());
    return add_node(ops::Dequantize(), {read_storage(input), add_constant(std::array{params.scale}),
                                        add_constant(std::array{params.zero_point})});
}

ValueId CompositeBuilder::add_bytes(DataType type, std::span<const std::byte> bytes)
{
    if (bytes.empty())
    {
        return no_value;
    }
    const std::shared_ptr<void> data = allocate_shared_bytes(bytes.size());
    std::ranges::copy(bytes, static_cast<std::byte *>(data.get()));
    return _composite.ir.add_constant(
        {}, {make_dense(type, {static_cast<Index>(bytes.size() / data_size_from_type(type))}), data});
}

ValueId CompositeBuilder::add_element(const PixelValue &value, DataType type)
{
    static_assert(std::endian::native == std::endian::little);
    const std::uint64_t bits = encode_bits(value, type);
    return add_bytes(get_carrier_type(type),
                     std::as_bytes(std::span(&bits, 1)).first(data_size_from_type(type)));
}

ValueId CompositeBuilder::add_node(const Operation &operation, std::vector<ValueId> inputs)
{
    IrGraph                &ir = _composite.ir;
    std::vector<TensorDesc> input_types(inputs.size());
    std::ranges::transform(
        inputs, input_types.begin(), [&](ValueId input)
        { return TensorDesc{input != no_value ? ir.values[input].type : DataType::UNKNOWN}; });

    // CompositeOp::infer() reports a type error, after the function's own checks.
    TensorDesc output = input_types.front();
    operation->infer_types(input_types, {&output, 1});

    // A last parameter of the schema may be the output, which must not become an omitted input.
    IrNode &node = ir.nodes.emplace_back("", "", operation.with_float_type(input_types.front().type),
                                         std::vector<ValueId>(), std::vector{ir.add_value({}, output.type)});
    node.inputs  = std::move(inputs);
    return get_last_value();
}

void CompositeBuilder::add_in_place_node(const Operation &operation)
{
    add_node(operation, {_composite.output_aliases.emplace_back(get_last_value())});
}

ValueId CompositeBuilder::convert(ValueId value, DataType type)
{
    return _composite.ir.values[value].type == type ? value
                                                    : add_node(ops::Cast{type, true}, {value, no_value});
}

Result<CompositeOp> CompositeBuilder::finish()
{
    inherit_quantization(_arguments, _composite.arity.inputs);
    return finish_as(get_type(0));
}

Result<CompositeOp> CompositeBuilder::finish_as(DataType type)
{
    if (is_data_type_quantized(type))
    {
        const ops::QuantParams params = require(_arguments.back().get_quant_params({type}));
        add_node(ops::Quantize{params.type}, {get_last_value(), add_constant(std::array{params.scale}),
                                              add_constant(std::array{params.zero_point})});
    }
    convert(get_last_value(), get_storage_type(type));
    return finish_bits(type);
}

Result<CompositeOp> CompositeBuilder::finish_bits(DataType type)
{
    TIDEPOOL_TRY(_status);
    _composite.output_type = type;
    _composite.ir.outputs  = {get_last_value()};
    return std::move(_composite);
}

Result<CompositeOp> CompositeBuilder::finish_copying(std::size_t count)
{
    _arguments.back().needs_quantization |= _arguments.back().was_inferred;
    inherit_quantization(_arguments, _composite.arity.inputs);
    const ArgumentInfo &first = _arguments.front();
    for (std::size_t parameter = 1; parameter < _arguments.size(); ++parameter)
    {
        if (const ArgumentInfo &other = _arguments[parameter];
            parameter < count || parameter == _composite.arity.inputs)
        {
            require(ops::check_same_type(first.get_named_operand(), other.get_named_operand()));
            if (is_data_type_quantized(get_type(0)) && other.quantization != first.quantization)
            {
                require(make_error("{} must be quantized as {} is", other.name, first.name));
            }
        }
    }
    return finish_bits(get_type(0));
}
} // namespace arm_compute::functions
