#include "src/graph/passes/quantized/QdqGemm.h"

#include "src/core/operators/QuantizedGemm.h"

#include <cmath>

namespace arm_compute::graph
{
namespace
{
template <typename T>
ValueId add_vector(IrGraph &ir, const std::string &name, std::vector<T> values)
{
    const Shape shape{std::ssize(values)};
    return ir.add_constant(name, ConstantTensor(Array(shape, std::move(values))));
}

/// The values of constant biases that lie along their last axis, or none.
std::vector<double> read_float_biases(const QdqGemm &gemm, const IrGraph &ir)
{
    const QdqParams *const      quantized = gemm.biases;
    const ConstantTensor *const constant  = ir.find_constant(
        quantized != nullptr ? quantized->integers : gemm.float_node.inputs[ops::biases_input]);
    const int max_bias_rank = gemm.float_node.operation.is<ops::MatMul>() ? 2 : 1;
    if (constant == nullptr || constant->desc.rank() < 1 || constant->desc.rank() > max_bias_rank ||
        constant->desc.element_count() != constant->desc.shape[-1])
    {
        return {};
    }
    if (quantized == nullptr)
    {
        const std::vector<float> floats = read_float_values(*constant);
        return {floats.begin(), floats.end()};
    }
    const std::vector<std::int32_t> integers = read_int32_values(*constant);
    std::vector<double>             float_biases(
        quantized->is_uniform() || quantized->scales.size() == integers.size() ? integers.size() : 0);
    for (std::size_t index = 0; index < float_biases.size(); ++index)
    {
        float_biases[index] = (static_cast<double>(integers[index]) -
                               quantized->zero_points[index % quantized->zero_points.size()]) *
                              quantized->scales[index % quantized->scales.size()];
    }
    return float_biases;
}

/// The maximum magnitude of a quantized value minus its zero point.
double get_max_magnitude(const QdqParams &operand)
{
    const ops::IntegerRange range               = ops::IntegerRange().within(operand.type);
    const auto [min_zero_point, max_zero_point] = std::ranges::minmax(operand.zero_points);
    return std::max(max_zero_point - range.min, range.max - min_zero_point);
}

/// In units of the accumulators. Empty if one exceeds the accumulators' `headroom`, or is too coarse for the
/// output.
std::vector<std::int32_t> quantize_biases(const QdqGemm &gemm, const std::vector<double> &float_biases,
                                          double headroom, const ops::QuantParams &output)
{
    constexpr double          max_error_in_output_steps = 1.0 / 16;
    const std::vector<float> &scales                    = gemm.weights.scales;
    std::vector<std::int32_t> biases;
    for (std::size_t index = 0; index < float_biases.size(); ++index)
    {
        const double accumulator_scale = gemm.input.scales.front() * scales[index % scales.size()];
        const double rounded           = std::nearbyint(float_biases[index] / accumulator_scale);
        if (!(std::abs(rounded) <= headroom && std::abs(rounded * accumulator_scale - float_biases[index]) <=
                                                   max_error_in_output_steps * output.scale))
        {
            return {};
        }
        biases.push_back(static_cast<std::int32_t>(rounded));
    }
    return biases;
}

/// no_value unless there is a bias for each channel, in a type that suits the output.
ValueId add_biases(const QdqGemm &gemm, Index channels, double headroom,
                   const std::optional<ops::QuantParams> &output, IrGraph &ir)
{
    const std::vector<double> float_biases = read_float_biases(gemm, ir);
    const std::string         name         = ir.values[gemm.float_node.inputs[ops::biases_input]].name;
    if (float_biases.empty() || std::ssize(float_biases) != channels)
    {
        return no_value;
    }
    if (!output)
    {
        return add_vector(ir, name, std::vector<float>(float_biases.begin(), float_biases.end()));
    }
    std::vector<std::int32_t> integers = quantize_biases(gemm, float_biases, headroom, *output);
    return integers.empty() ? no_value : add_vector(ir, name, std::move(integers));
}

template <typename FloatOp>
std::optional<IrNode> try_make_quantized_node(const FloatOp &float_op, const QdqGemm &gemm, ValueId result,
                                              const std::optional<ops::QuantParams> &output,
                                              ops::IntegerRange bounds, IrGraph &ir)
{
    using QuantizedOp                    = ops::QuantizedGemm<FloatOp>;
    const QdqParams            &weights  = gemm.weights;
    const ConstantTensor *const constant = ir.find_constant(weights.integers);
    const int                   rank     = constant != nullptr ? constant->desc.rank() : 0;
    const Index                 channels = rank >= 2 ? QuantizedOp::count_output_channels(constant->desc) : 0;
    const bool                  has_channel_scales =
        std::ssize(weights.scales) == channels &&
        weights.axis + (weights.axis < 0 ? rank : 0) == (QuantizedOp::is_convolution ? 0 : rank - 1);
    const auto is_int8 = [](const QdqParams &operand)
    { return operand.type == DataType::U8 || operand.type == DataType::S8; };
    if (!is_int8(gemm.input) || !is_int8(weights) || !gemm.input.is_uniform() ||
        (!weights.is_uniform() && !has_channel_scales))
    {
        return std::nullopt;
    }

    // The accumulators must not wrap, because the float operator's would not.
    const Index  k = channels > 0 ? constant->desc.element_count() / channels : 0;
    const double headroom =
        INT32_MAX - static_cast<double>(k) * get_max_magnitude(gemm.input) * get_max_magnitude(weights);
    const bool    has_biases = gemm.float_node.inputs[ops::biases_input] != no_value;
    const ValueId biases     = has_biases ? add_biases(gemm, channels, headroom, output, ir) : no_value;
    if (headroom < 0 || (has_biases && biases == no_value))
    {
        return std::nullopt;
    }
    std::vector<float> multipliers =
        ops::compute_gemm_multipliers(gemm.input.scales.front(), weights.scales, output ? output->scale : 1);
    const std::string &name = gemm.float_node.name;
    return IrNode(name, gemm.float_node.op_type + "Integer",
                  QuantizedOp{float_op, output ? output->type : DataType::F32, bounds,
                              output != gemm.input.get_uniform_params()},
                  {gemm.input.integers, weights.integers, biases, gemm.input.zero_points_value,
                   weights.zero_points_value, add_vector(ir, name + " multipliers", std::move(multipliers)),
                   output ? add_vector(ir, name + " zero point", std::vector{output->zero_point}) : no_value},
                  {result});
}
} // namespace

std::optional<IrNode> try_make_quantized_gemm(const QdqGemm &gemm, ValueId result,
                                              const std::optional<ops::QuantParams> &output,
                                              ops::IntegerRange bounds, IrGraph &ir)
{
    if (const auto *convolution = gemm.float_node.as<ops::Convolution>())
    {
        return try_make_quantized_node(*convolution, gemm, result, output, bounds, ir);
    }
    const auto *const matmul = gemm.float_node.as<ops::MatMul>();
    const bool is_unscaled   = matmul != nullptr && matmul->alpha == 1 &&
                               (matmul->beta == 1 || gemm.float_node.inputs[ops::biases_input] == no_value);
    return is_unscaled ? try_make_quantized_node(*matmul, gemm, result, output, bounds, ir) : std::nullopt;
}
} // namespace arm_compute::graph
