#include "src/core/operators/QuantizedGemm.h"

#include "src/core/operators/Checks.h"

namespace arm_compute::ops
{
namespace
{
using enum DataType;

/// An optional parameter has one value, or `channel_count` of them.
Status check_parameter_size(const char *name, const TensorDesc &parameter, Index channel_count)
{
    TIDEPOOL_TRY(check_rank({name, &parameter}, 0, 1));
    TIDEPOOL_RETURN_ERROR_IF(
        parameter.element_count() != 1 && !are_extents_compatible(parameter.element_count(), channel_count),
        "there are {} values in {} but there must be one{}", parameter.element_count(), name,
        channel_count > 1 ? format_text(", or one for each of the {} output channels", channel_count) : "");
    return {};
}

NamedOperand name_optional(const char *name, const TensorDesc &operand)
{
    return {name, operand.is_present() ? &operand : nullptr};
}
} // namespace

template <typename FloatOp>
Index QuantizedGemm<FloatOp>::count_output_channels(const TensorDesc &weights)
{
    if constexpr (is_convolution)
    {
        return weights.shape[std::is_same_v<FloatOp, Deconvolution> ? 1 : 0];
    }
    else
    {
        return FloatOp::view_as_rhs(weights).shape[-1];
    }
}

template <typename FloatOp>
auto QuantizedGemm<FloatOp>::get_float_operands(TensorDescs operands) -> FloatOperands
{
    FloatOperands float_op{{operands[image_input], operands[weights_input]}};
    float_op.storage.back() = operands.back();
    return float_op;
}

template <typename FloatOp>
Result<DataType> QuantizedGemm<FloatOp>::infer_types(TensorDescs inputs) const
{
    // ONNX gives the type of a quantized output by that of its zero point.
    const TensorDesc   output{type != UNKNOWN ? type : inputs[output_zero_point_input].type};
    const NamedOperand biases = name_optional("biases", inputs[biases_input]);
    TIDEPOOL_TRY(
        check_types({{"input", &inputs[image_input]}, {"weights", &inputs[weights_input]}}, {U8, S8}));
    TIDEPOOL_TRY(check_types({{"output", &output}}, {U8, S8, S32, F32}));
    TIDEPOOL_TRY(type == F32 ? check_types({biases}, {S32, F32}) : check_types({biases}, {S32}));
    TIDEPOOL_TRY(check_types({name_optional("the input's zero point", inputs[input_zero_point_input]),
                              name_optional("the weights' zero points", inputs[weight_zero_points_input]),
                              name_optional("the output's zero point", inputs[output_zero_point_input])},
                             {U8, S8, S32}));
    TIDEPOOL_TRY(check_types({name_optional("the scales", inputs[multipliers_input])}, {F32}));
    return output.type;
}

template <typename FloatOp>
Status QuantizedGemm<FloatOp>::infer(TensorDescs operands, std::span<TensorDesc> inferred) const
{
    TIDEPOOL_ASSIGN_OR_RETURN(const DataType output_type, infer_types(operands));
    FloatOperands floats             = get_float_operands(operands);
    floats.storage[image_input].type = floats.storage[weights_input].type = F32;
    TIDEPOOL_TRY(OpSchemaOf(float_op).infer(floats, inferred));
    inferred.front().type = output_type;

    const Index channel_count = count_output_channels(operands[weights_input]);
    TIDEPOOL_TRY(
        check_vectors({name_optional("biases", operands[biases_input])}, channel_count, "output channels"));
    TIDEPOOL_TRY(check_parameter_size("the input's zero point", operands[input_zero_point_input], 1));
    TIDEPOOL_TRY(
        check_parameter_size("the weights' zero points", operands[weight_zero_points_input], channel_count));
    TIDEPOOL_TRY(check_parameter_size("the scales", operands[multipliers_input], channel_count));
    return check_parameter_size("the output's zero point", operands[output_zero_point_input], 1);
}

template <typename FloatOp>
bool QuantizedGemm<FloatOp>::may_overwrite(std::size_t input) const
{
    return input == image_input && !changes_quantization && OpSchemaOf(float_op).may_overwrite(input);
}

template <typename FloatOp>
bool QuantizedGemm<FloatOp>::can_pack(std::size_t input, const TensorDesc &constant) const
{
    TensorDesc floats = constant;
    floats.type       = F32;
    return input == weights_input && (constant.type == U8 || constant.type == S8) &&
           OpSchemaOf(float_op).can_pack(input, floats);
}

template <typename FloatOp>
StrideConstraint QuantizedGemm<FloatOp>::get_stride_constraint(std::size_t operand) const
{
    return operand <= weights_input        ? OpSchemaOf(float_op).get_stride_constraint(operand)
           : operand < integer_input_count ? StrideConstraint::Dense
                                           : OpSchemaOf(float_op).get_stride_constraint(residual_input);
}

template <typename FloatOp>
double QuantizedGemm<FloatOp>::count_flops_per_output(TensorDescs operands) const
{
    return OpSchemaOf(float_op).count_flops_per_output(get_float_operands(operands));
}

template struct QuantizedGemm<Convolution>;
template struct QuantizedGemm<Deconvolution>;
template struct QuantizedGemm<DepthwiseConvolution>;
template struct QuantizedGemm<FullyConnected>;
template struct QuantizedGemm<Gemm>;
template struct QuantizedGemm<MatMul>;
} // namespace arm_compute::ops
