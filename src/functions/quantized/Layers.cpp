#include "src/core/ClampRange.h"
#include "src/core/operators/Layout.h"
#include "src/functions/quantized/QuantizedComposites.h"

namespace arm_compute::functions
{
namespace
{
/// The quantization that ACL gives to results from `min_result` to 1.
void set_unit_range_quantization(ArgumentInfos arguments, int min_result)
{
    const int type_min = arguments.front().operand.type == DataType::QASYMM8 ? 0 : INT8_MIN;
    if (arguments.back().needs_quantization)
    {
        arguments.back() = {arguments.back().name,
                            {arguments.front().operand.type},
                            {static_cast<float>(1 - min_result) / 256, type_min - min_result * 128}};
    }
}

template <typename FloatOp>
Result<CompositeOp> build_single_node(const FloatOp &float_op, const Result<ops::QuantParams> &input,
                                      ArgumentInfos arguments)
{
    inherit_quantization(arguments, 1);
    TIDEPOOL_TRY(input);
    TIDEPOOL_ASSIGN_OR_RETURN(const ops::QuantParams output, arguments[1].get_quant_params());
    CompositeBuilder builder(arguments.first(2), CompositeBuilder::InPlace::LikeFirstNode);
    builder.add_node(ops::make_quantized_op(float_op, *input, output), {builder.read_storage(0)});

    // Pooling has a second output, which the quantized operator rejects.
    TIDEPOOL_ASSIGN_OR_RETURN(CompositeOp composite, builder.finish_bits(arguments[1].operand.type));
    composite.arity.outputs = arguments.size() - 1;
    return composite;
}
} // namespace

void append_activation(CompositeBuilder &builder, const ActivationLayerInfo &activation,
                       const ops::QuantParams &output)
{
    if (!get_clamp_range(activation))
    {
        builder.add_in_place_node(ops::make_quantized_op(ops::Activation{activation}, output, output));
    }
}

Result<CompositeOp> build_quantized(const ops::Activation &float_op, ArgumentInfos arguments)
{
    const ActivationFunction function = float_op.activation.activation();
    if (function == ActivationFunction::LOGISTIC ||
        (function == ActivationFunction::TANH && std::abs(float_op.activation.a()) <= 1))
    {
        set_unit_range_quantization(arguments, function == ActivationFunction::TANH ? -1 : 0);
    }
    return build_single_node(float_op, arguments.front().get_quant_params(), arguments);
}

Result<CompositeOp> build_quantized(const ops::Arithmetic &float_op, ArgumentInfos arguments)
{
    inherit_quantization(arguments, 2);
    const bool is_16_bit = arguments.front().operand.type == DataType::QSYMM16;
    TIDEPOOL_RETURN_ERROR_IF(is_16_bit && !get_clamp_range(float_op.activation),
                             "QSYMM16 takes only an activation that clamps");
    std::array<ops::QuantParams, 3> quant_params;
    for (std::size_t parameter = 0; parameter < quant_params.size(); ++parameter)
    {
        TIDEPOOL_ASSIGN_OR_RETURN(const ops::QuantParams params,
                                  is_16_bit ? arguments[parameter].get_quant_params({DataType::QSYMM16})
                                            : arguments[parameter].get_quant_params());
        TIDEPOOL_RETURN_ERROR_IF(is_16_bit && params.zero_point != 0, "{} is QSYMM16 but has an offset of {}",
                                 arguments[parameter].name, params.zero_point);
        quant_params[parameter] = params;
    }
    const TensorDesc scalar = make_dense(DataType::F32, {});
    TIDEPOOL_TRY(float_op.infer_types(scalar, scalar));
    TIDEPOOL_TRY(float_op.infer_shapes(scalar, scalar));

    CompositeBuilder builder(arguments, CompositeBuilder::InPlace::Always);
    builder.add_node(ops::make_quantized_op(float_op, quant_params[0], quant_params[1], quant_params[2]),
                     {builder.read_storage(0), builder.read_storage(1)});
    append_activation(builder, float_op.activation, quant_params[2]);
    return builder.finish_bits(arguments[2].operand.type);
}

Result<CompositeOp> build_quantized(const ops::Concatenate &float_op, ArgumentInfos arguments)
{
    inherit_quantization(arguments, arguments.size() - 1);
    const ArgumentInfo  &first = arguments.front();
    CompositeBuilder     builder(arguments);
    std::vector<ValueId> inputs;
    for (const ArgumentInfo &input : arguments.first(arguments.size() - 1))
    {
        TIDEPOOL_TRY(ops::check_same_type(first.get_named_operand(), input.get_named_operand()));
        ValueId &value = inputs.emplace_back(builder.read_storage(inputs.size()));
        if (input.quantization != arguments.back().quantization)
        {
            TIDEPOOL_ASSIGN_OR_RETURN(const ops::QuantParams input_params, input.get_quant_params());
            TIDEPOOL_ASSIGN_OR_RETURN(const ops::QuantParams output_params,
                                      arguments.back().get_quant_params({first.operand.type}));
            value = builder.add_node(ops::make_quantized_op(ops::Activation(), input_params, output_params),
                                     {value});
        }
    }
    builder.add_node(float_op, inputs);
    return builder.finish_bits(first.operand.type);
}

Result<CompositeOp> build_quantized(const ops::Pooling &float_op, ArgumentInfos arguments)
{
    return build_single_node(float_op, arguments.front().get_padded_quant_params(), arguments);
}

Result<CompositeOp> build_quantized(const ops::Resize &float_op, ArgumentInfos arguments)
{
    return build_single_node(float_op, arguments.front().get_padded_quant_params(), arguments);
}

Result<CompositeOp> build_quantized(const ops::Softmax &float_op, ArgumentInfos arguments)
{
    TIDEPOOL_TRY(float_op.infer_shapes({DataType::F32, arguments.front().operand.shape}));
    set_unit_range_quantization(arguments, 0);
    return build_single_node(float_op, arguments.front().get_quant_params(), arguments);
}
} // namespace arm_compute::functions
