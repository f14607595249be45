// ONNX's quantized operators, and those that ONNX Runtime's quantizer adds to them. The latter become float
// operators between conversions, which recognize_quantized() makes integer ones.
#include "src/core/operators/Elementwise.h"
#include "src/core/operators/Layout.h"
#include "src/core/operators/Normalization.h"
#include "src/core/operators/Quantization.h"
#include "src/core/operators/QuantizedGemm.h"
#include "src/core/operators/Reduction.h"
#include "src/core/operators/Reshaping.h"
#include "src/graph/lowering/ElementTypes.h"
#include "src/graph/lowering/OperatorTable.h"
#include "src/graph/lowering/WindowReader.h"

namespace arm_compute::graph::lowering
{
namespace
{
/// A constant scale is validated now, and one that is a graph input at each reshape.
ValueId read_scale(NodeReader &node, std::size_t index, bool is_single = false)
{
    const ValueId  scale = node.input(index);
    const IrGraph &ir    = node.ir();
    if (const ConstantTensor *constant = ir.find_constant(scale))
    {
        const ConstantTensor compact = constant->make_compact();

        add_error_context(format_text("'{}'", ir.values[scale].name),
                          ops::check_scales(compact.get_parameter_desc(), is_single))
            .throw_if_error();
    }
    // The inputs were numbered in order.
    return std::ranges::binary_search(ir.inputs, scale)
               ? node.add(ops::CheckedScales{is_single}, {scale, scale})
               : scale;
}

/// The value, the scale at `index` and the zero point after that.
std::vector<ValueId> read_quantization_inputs(NodeReader &node, ValueId value, std::size_t index)
{
    return {value, read_scale(node, index), node.optional_input(index + 1)};
}

ValueId add_dequantize(NodeReader &node, std::size_t index)
{
    return node.add(ops::Dequantize(), read_quantization_inputs(node, node.input(index), index + 1));
}

/// Quantizes `value` into the output of a QLinear operator. The output's scale is input `scale_index`. If its
/// zero point is omitted, it has the type of input `operand_index`.
void write_quantized(NodeReader &node, ValueId value, std::size_t scale_index, std::size_t operand_index = 0)
{
    const std::vector<ValueId> inputs       = read_quantization_inputs(node, value, scale_index);
    const DataType             operand_type = node.ir().values[node.input(operand_index)].type;
    node.write(ops::Quantize{inputs.back() != no_value ? DataType::UNKNOWN : operand_type}, inputs);
}

void reject_channels_last(NodeReader &node)
{
    TIDEPOOL_THROW_IF(node.read_flag("channels_last", false), "channels_last is not supported");
}

/// Lowers a node whose inputs are one operand with its scale and zero point, and then the output's scale and
/// zero point.
void write_unary(NodeReader &node, const Operation &float_op)
{
    write_quantized(node, node.add(float_op, {add_dequantize(node, 0)}), 3);
}

int read_axis(NodeReader &node)
{
    TIDEPOOL_THROW_IF(node.read_integer("block_size", 0) != 0, "quantization in blocks is not supported");
    return node.read_axis("axis", 1);
}

/// The inputs of a QuantizedGemm, for a node whose first six inputs are its operands, each with its scale and
/// zero point. With no `output_scale`, the result is F32.
std::vector<ValueId> read_qlinear_gemm_inputs(NodeReader &node, ValueId biases,
                                              std::optional<std::size_t> output_scale)
{
    using Operation = ops::Arithmetic::Operation;
    const ValueId scales =
        node.add(ops::Arithmetic{Operation::Multiply}, {read_scale(node, 1, true), read_scale(node, 4)});
    return {node.input(0),
            node.input(3),
            biases,
            node.optional_input(2),
            node.optional_input(5),
            output_scale ? node.add(ops::Arithmetic{Operation::Divide},
                                    {scales, read_scale(node, *output_scale, true)})
                         : scales,
            output_scale ? node.input(*output_scale + 1) : no_value};
}

std::vector<ValueId> read_integer_gemm_inputs(NodeReader &node)
{
    return {node.input(0), node.input(1), no_value, node.optional_input(2), node.optional_input(3)};
}

/// Whether `bias` is a constant of the shape [N] or [1, N] with N > 1, which the GEMM's epilogue can add.
bool is_constant_row(const IrGraph &ir, ValueId bias)
{
    const ConstantTensor *const constant = ir.find_constant(bias);
    return constant != nullptr && constant->desc.element_count() > 1 && constant->desc.rank() <= 2 &&
           constant->desc.element_count() == constant->desc.shape[-1];
}

/// Writes a QuantizedMatMul of `inputs` with a `bias` of any shape that broadcasts to the output's. The
/// arithmetic is that of the GEMM's epilogue.
void write_gemm_with_broadcast_bias(NodeReader &node, std::vector<ValueId> inputs, ValueId bias)
{
    using Operation            = ops::Arithmetic::Operation;
    const ValueId multipliers  = std::exchange(inputs[ops::multipliers_input], no_value);
    const ValueId zero_point   = std::exchange(inputs[ops::output_zero_point_input], no_value);
    const ValueId accumulators = node.add(ops::QuantizedMatMul(), inputs);
    // The reshape moves nothing, and rejects a bias that would enlarge the output.
    const ValueId biased =
        node.add(ops::ReshapeTo(), {node.add(ops::Arithmetic{Operation::Add}, {accumulators, bias}),
                                    node.add(ops::ShapeOf(), {accumulators})});
    const std::vector<ValueId> factors{node.add(ops::Cast{DataType::F32}, {biased}), multipliers};
    if (zero_point == no_value)
    {
        return node.write(ops::Arithmetic{Operation::Multiply}, factors);
    }
    node.write(ops::Quantize{DataType::UNKNOWN},
               {node.add(ops::Arithmetic{Operation::Multiply}, factors),
                node.add_constant(Array({}, std::vector{1.0F})), zero_point});
}

void lower_conv_integer(NodeReader &node)
{
    const WindowReader reader(node, {node.input(0), node.input(1)});
    reader.write(ops::QuantizedGemm<ops::Convolution>{reader.read_convolution()},
                 read_integer_gemm_inputs(node), 2);
}

void lower_dequantize_linear(NodeReader &node)
{
    const ops::Dequantize      attributes{read_axis(node)};
    const std::vector<ValueId> inputs = read_quantization_inputs(node, node.input(0), 1);
    if (const std::int64_t code = node.read_integer("output_dtype", 0); code != 0)
    {
        const DataType   type = onnx::element_type(code);
        const TensorDesc output{type};
        ops::check_float({{"the output", &output}}).throw_if_error();
        return node.write(ops::Cast{type}, {node.add(attributes, inputs)});
    }
    node.write(attributes, inputs);
}

void lower_dynamic_quantize_linear(NodeReader &node)
{
    TIDEPOOL_THROW_IF(!node.has_output(1) || !node.has_output(2), "it must have three outputs");
    node.write(ops::DynamicQuantize(), {node.input(0)}, 0, 3);
}

void lower_mat_mul_integer(NodeReader &node)
{
    node.write(ops::QuantizedGemm<ops::MatMul>(), read_integer_gemm_inputs(node));
}

void lower_q_gemm(NodeReader &node)
{
    TIDEPOOL_THROW_IF(node.read_float("alpha", 1) != 1, "an alpha other than 1 is not supported");
    const ValueId        bias         = node.optional_input(6);
    const bool           is_quantized = node.optional_input(7) != no_value;
    std::vector<ValueId> inputs =
        read_qlinear_gemm_inputs(node, no_value, is_quantized ? std::optional<std::size_t>(7) : std::nullopt);
    std::ranges::copy(add_gemm_operands(node, inputs[0], inputs[1]), inputs.begin());
    if (is_constant_row(node.ir(), bias))
    {
        inputs[ops::biases_input] =
            node.add(ops::ReshapeTo(), {bias, node.add_constant(NodeReader::Integers{-1})});
    }
    else if (bias != no_value)
    {
        return write_gemm_with_broadcast_bias(node, std::move(inputs), bias);
    }
    node.write(ops::QuantizedGemm<ops::MatMul>{{}, is_quantized ? DataType::UNKNOWN : DataType::F32}, inputs);
}

void lower_q_linear_average_pool(NodeReader &node)
{
    reject_channels_last(node);
    const WindowReader reader(node, {node.input(0)});
    write_quantized(node, reader.add(reader.read_pooling(PoolingType::AVG), {add_dequantize(node, 0)}, 1), 3);
}

void lower_q_linear_binary(NodeReader &node, ops::Arithmetic::Operation operation)
{
    write_quantized(
        node, node.add(ops::Arithmetic{operation}, {add_dequantize(node, 0), add_dequantize(node, 3)}), 6);
}

void lower_q_linear_concat(NodeReader &node)
{
    std::vector<ValueId> inputs{add_dequantize(node, 2)};
    for (std::size_t index = 5; index < node.input_count(); index += 3)
    {
        inputs.push_back(add_dequantize(node, index));
    }
    write_quantized(node, node.add(ops::Concatenate{node.read_axis("axis")}, inputs), 0, 2);
}

void lower_q_linear_conv(NodeReader &node)
{
    const WindowReader reader(node, {node.input(0), node.input(3)});
    reader.write(ops::QuantizedGemm<ops::Convolution>{reader.read_convolution(), DataType::UNKNOWN},
                 read_qlinear_gemm_inputs(node, node.optional_input(8), 6), 2);
}

void lower_q_linear_global_average_pool(NodeReader &node)
{
    reject_channels_last(node);
    write_unary(node, ops::Reduce{ops::Reduce::Operation::Mean, true, ops::Reduce::Default::SpatialAxes});
}

void lower_q_linear_leaky_relu(NodeReader &node)
{
    write_unary(node, ops::Activation{{ActivationFunction::LEAKY_RELU, node.read_float("alpha", 0.01F)}});
}

void lower_q_linear_mat_mul(NodeReader &node)
{
    node.write(ops::QuantizedGemm<ops::MatMul>{{}, DataType::UNKNOWN},
               read_qlinear_gemm_inputs(node, no_value, 6));
}

void lower_q_linear_sigmoid(NodeReader &node)
{
    write_unary(node, ops::Activation{ActivationFunction::LOGISTIC});
}

void lower_q_linear_softmax(NodeReader &node)
{
    const int axis = node.read_axis("axis", -1);
    write_unary(node, ops::Softmax{axis, 1, false, node.read_integer("opset") < 13 && axis != -1});
}

void lower_q_linear_where(NodeReader &node)
{
    write_quantized(
        node, node.add(ops::Select(), {node.input(0), add_dequantize(node, 1), add_dequantize(node, 4)}), 7,
        1);
}

void lower_quantize_linear(NodeReader &node)
{
    // The first concerns only the 8-bit floats. With the second, the division may be less exact than it is
    // here.
    node.ignore_attribute("saturate");
    node.ignore_attribute("precision");
    const std::int64_t         code         = node.read_integer("output_dtype", 0);
    const std::vector<ValueId> inputs       = read_quantization_inputs(node, node.input(0), 1);
    const DataType             default_type = inputs.back() == no_value ? DataType::U8 : DataType::UNKNOWN;
    node.write(ops::Quantize{code != 0 ? onnx::element_type(code) : default_type, read_axis(node)}, inputs);
}

constexpr auto quantized_entries = std::to_array<OperatorEntry>({
    {"ConvInteger", 10, lower_conv_integer, "1-D and 2-D"},
    {"DequantizeLinear", 10, lower_dequantize_linear, "Not in blocks"},
    {"DynamicQuantizeLinear", 11, lower_dynamic_quantize_linear},
    {"MatMulInteger", 10, lower_mat_mul_integer, "The left operand has one zero point"},
    {"QLinearConv", 10, lower_q_linear_conv, "1-D and 2-D"},
    {"QLinearMatMul", 10, lower_q_linear_mat_mul, "The left operand has one zero point"},
    {"QuantizeLinear", 10, lower_quantize_linear, "Not in blocks"},
    {"com.microsoft.QGemm", 1, lower_q_gemm, "With an alpha of 1"},
    {"com.microsoft.QLinearAdd", 1, bind_arguments<lower_q_linear_binary, ops::Arithmetic::Operation::Add>},
    {"com.microsoft.QLinearAveragePool", 1, lower_q_linear_average_pool, "Channels first"},
    {"com.microsoft.QLinearConcat", 1, lower_q_linear_concat},
    {"com.microsoft.QLinearGlobalAveragePool", 1, lower_q_linear_global_average_pool, "Channels first"},
    {"com.microsoft.QLinearLeakyRelu", 1, lower_q_linear_leaky_relu},
    {"com.microsoft.QLinearMul", 1,
     bind_arguments<lower_q_linear_binary, ops::Arithmetic::Operation::Multiply>},
    {"com.microsoft.QLinearSigmoid", 1, lower_q_linear_sigmoid},
    {"com.microsoft.QLinearSoftmax", 1, lower_q_linear_softmax},
    {"com.microsoft.QLinearWhere", 1, lower_q_linear_where},
});
} // namespace

constinit const std::span<const OperatorEntry> quantized_operators = quantized_entries;
} // namespace arm_compute::graph::lowering
