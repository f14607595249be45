// Fuses Dequantize, a float operator, an optional clamp and Quantize into one quantized operator. A GEMM
// needs no Quantize after it, because it can write floats. Only the last node of a match is replaced: the
// float nodes stay for any other consumers, and are otherwise removed as dead.
#include "src/core/operators/Layout.h"
#include "src/graph/passes/Passes.h"
#include "src/graph/passes/Pattern.h"
#include "src/graph/passes/quantized/QdqGemm.h"

#include <unordered_map>

namespace arm_compute::graph
{
namespace qdq
{
namespace
{
using namespace pattern;

/// The outputs of the last node, the clamp and the float operator.
constexpr Capture result{0}, clamp{1}, float_result{2};

/// The parameters of the `Schema` node, a Quantize or a Dequantize, that writes `value`.
template <typename Schema>
std::optional<QdqParams> find_params(const Match &match, ValueId value)
{
    const IrNode *const node = match.rewriter->find_producer(value);
    return node != nullptr && node->operation.is<Schema>() ? QdqParams::find(*node, match.get_ir())
                                                           : std::nullopt;
}

template <typename Schema>
bool has_uniform_params(const Match &match, ValueId value)
{
    return find_params<Schema>(match, value).and_then(&QdqParams::get_uniform_params).has_value();
}

/// An operand that is dequantized with one scale.
struct Operand
{
    Operand(const Match &match, ValueId value) : Operand(*find_params<ops::Dequantize>(match, value)) {}
    explicit Operand(const QdqParams &source)
        : integers(source.integers), params(*source.get_uniform_params())
    {
    }

    ValueId          integers;
    ops::QuantParams params;
};

ops::QuantParams get_output_params(const Match &match)
{
    return *find_params<ops::Quantize>(match, match[result])->get_uniform_params();
}

ActivationLayerInfo get_clamp(const Match &match)
{
    return match[clamp] != no_value ? match.get_node(clamp)->as<ops::Activation>()->activation
                                    : ActivationLayerInfo();
}

Pattern dequantized()
{
    return any_value().where(has_uniform_params<ops::Dequantize>);
}

Pattern quantize(const Pattern &input)
{
    return op<ops::Quantize>({input}).where(has_uniform_params<ops::Quantize>).bind(result);
}

/// Quantize of `float_op`, with or without an activation between them that is a clamp of the integers.
Pattern clamp_and_quantize(const Pattern &float_op)
{
    const Pattern operation = float_op.used_once().bind(float_result);
    const auto    is_clamp  = [](const Match &match, ValueId /*value*/)
    { return ops::get_integer_clamp_range(get_clamp(match), get_output_params(match)).has_value(); };
    return quantize(
        either(op<ops::Activation>({operation.where(is_clamp)}).used_once().bind(clamp), operation));
}

/// The quantized counterpart of `original`, which writes the match's result.
IrNode make_integer_node(const Match &match, const IrNode &original, Operation operation,
                         std::vector<ValueId> inputs)
{
    return {original.name,
            original.op_type + "Integer",
            std::move(operation),
            std::move(inputs),
            {match[result]}};
}

/// Applies `activation` to the dequantized `value`, and quantizes it as the match's result is.
IrNode make_lookup_node(const Match &match, const IrNode &original, ValueId value,
                        const ops::Activation &activation = {})
{
    const Operand          input(match, value);
    const ops::QuantParams output = get_output_params(match);
    return make_integer_node(match, original,
                             activation.activation.enabled() || input.params != output
                                 ? Operation(ops::make_quantized_op(activation, input.params, output))
                                 : ops::Identity(),
                             {input.integers});
}

/// Replaces the last node of each match by the one that `make_node` returns, if any.
void replace_matches(IrGraph &ir, const Pattern &pattern, std::optional<IrNode> (*make_node)(const Match &))
{
    const auto replace = [&](const Match &match)
    {
        std::optional<IrNode> node = make_node(match);
        if (node)
        {
            *match.get_node(result) = std::move(*node);
        }
        return node.has_value();
    };
    rewrite(ir, pattern, replace);
}

std::optional<IrNode> make_requantization(const Match &match)
{
    const IrNode &node = *match.get_node(result);
    return make_lookup_node(match, node, node.inputs.front());
}

std::optional<IrNode> make_activation(const Match &match)
{
    const IrNode &node = *match.get_node(float_result);
    return make_lookup_node(match, node, node.inputs.front(), *node.as<ops::Activation>());
}

bool has_quantized_counterpart(const ops::Arithmetic &arithmetic)
{
    using enum ops::Arithmetic::Operation;
    return arithmetic.operation == Add || arithmetic.operation == Subtract ||
           arithmetic.operation == Multiply;
}

std::optional<IrNode> make_arithmetic(const Match &match)
{
    const IrNode         &node = *match.get_node(float_result);
    const Operand         lhs(match, node.inputs[0]);
    const Operand         rhs(match, node.inputs[1]);
    const ops::Arithmetic clamped{node.as<ops::Arithmetic>()->operation, get_clamp(match)};
    return make_integer_node(
        match, node, ops::make_quantized_op(clamped, lhs.params, rhs.params, get_output_params(match)),
        {lhs.integers, rhs.integers});
}

/// Its output is float if the match has no Quantize.
std::optional<IrNode> try_make_gemm(const Match &match)
{
    const IrNode &node    = *match.get_node(float_result);
    const auto    input   = find_params<ops::Dequantize>(match, node.inputs[0]);
    const auto    weights = find_params<ops::Dequantize>(match, node.inputs[1]);
    const auto    biases  = find_params<ops::Dequantize>(match, node.inputs[2]);
    if (!input || !weights)
    {
        return std::nullopt;
    }
    const auto output =
        match[result] != match[float_result] ? std::optional(get_output_params(match)) : std::nullopt;
    return try_make_quantized_gemm(
        {node, *input, *weights, biases ? &*biases : nullptr}, match[result], output,
        output ? *ops::get_integer_clamp_range(get_clamp(match), *output) : ops::IntegerRange(),
        match.get_ir());
}

IrNode make_unary_node(const Match &match, const auto &attributes)
{
    const IrNode &node = *match.get_node(float_result);
    const Operand input(match, node.inputs.front());
    return make_integer_node(match, node,
                             ops::make_quantized_op(attributes, input.params, get_output_params(match)),
                             {input.integers});
}

std::optional<IrNode> make_softmax(const Match &match)
{
    return make_unary_node(match, *match.get_node(float_result)->as<ops::Softmax>());
}

/// Whether the Reduce node that was matched last averages over the whole image.
bool is_global_mean(const Match &match, ValueId /*input*/)
{
    const IrNode      &node   = *match.nodes.back();
    const ops::Reduce &reduce = *node.as<ops::Reduce>();
    const Dims         axes   = match.get_ir().get_integer_list(node.inputs[1]);
    return reduce.operation == ops::Reduce::Operation::Mean && reduce.keeps_axes &&
           (reduce.default_axes == ops::Reduce::Default::SpatialAxes ||
            std::ranges::is_permutation(axes, Dims{2, 3}) || std::ranges::is_permutation(axes, Dims{-2, -1}));
}

std::optional<IrNode> make_pooling(const Match &match)
{
    const IrNode      &node = *match.get_node(float_result);
    const ops::Pooling global_mean{
        .type = PoolingType::AVG, .kernel = {}, .window = {}, .layout = DataLayout::NCHW};
    IrNode pooling =
        make_unary_node(match, node.operation.is<ops::Pooling>() ? *node.as<ops::Pooling>() : global_mean);
    // It accepts only images, and only windows whose accumulators fit 32 bits.
    pooling.fallback = {*match.rewriter->find_producer(node.inputs.front()), node, *match.get_node(result)};
    for (const std::size_t index : {0, 1})
    {
        pooling.fallback[index].outputs.front() = pooling.fallback[index + 1].inputs.front() =
            match.get_ir().add_value(node.name + " part", DataType::F32);
    }
    return pooling;
}

/// Requantizes each input, and concatenates the integers.
void fuse_concatenations(IrGraph &ir)
{
    std::unordered_map<ValueId, std::vector<IrNode>> lookups_by_result;
    const auto                                       fuse = [&](const Match &match)
    {
        IrNode concatenation = *match.get_node(float_result);
        if (!std::ranges::all_of(concatenation.inputs,
                                 std::bind_front(has_uniform_params<ops::Dequantize>, std::cref(match))))
        {
            return false;
        }
        for (ValueId &input : concatenation.inputs)
        {
            IrNode &lookup =
                lookups_by_result[match[result]].emplace_back(make_lookup_node(match, concatenation, input));
            input = lookup.outputs.front() =
                ir.add_value(ir.values[input].name, get_output_params(match).type);
        }
        concatenation.outputs   = {match[result]};
        *match.get_node(result) = std::move(concatenation);
        return true;
    };
    rewrite(ir, quantize(op<ops::Concatenate>().used_once().bind(float_result)), fuse);

    for (IrNode &node : std::exchange(ir.nodes, {}))
    {
        if (const auto lookups = lookups_by_result.find(node.outputs.front());
            lookups != lookups_by_result.end())
        {
            std::ranges::move(lookups->second, std::back_inserter(ir.nodes));
        }
        ir.nodes.push_back(std::move(node));
    }
}

void fuse_operators(IrGraph &ir)
{
    const auto is_plain_softmax = [](const ops::Softmax &softmax)
    { return !softmax.is_logarithm && !softmax.spans_later_axes; };
    const Pattern input   = dequantized();
    const Pattern gemm    = either(op<ops::Convolution>(), op<ops::MatMul>());
    const Pattern pooling = either(op<ops::Pooling>({input}), op<ops::Reduce>({input.where(is_global_mean)}));

    replace_matches(ir, quantize(input), make_requantization);
    replace_matches(ir, quantize(op<ops::Activation>({input}).bind(float_result)), make_activation);
    replace_matches(ir, clamp_and_quantize(op<ops::Arithmetic>({input, input}, has_quantized_counterpart)),
                    make_arithmetic);
    replace_matches(ir, clamp_and_quantize(gemm), try_make_gemm);
    replace_matches(ir, quantize(op<ops::Softmax>({input}, is_plain_softmax).used_once().bind(float_result)),
                    make_softmax);
    replace_matches(ir, quantize(pooling.used_once().bind(float_result)), make_pooling);
    fuse_concatenations(ir);
    remove_dead_nodes(ir);
    replace_matches(ir, gemm.bind(float_result).bind(result), try_make_gemm);
}
} // namespace
} // namespace qdq

void recognize_quantized(IrGraph &ir)
{
    if (std::ranges::none_of(ir.nodes,
                             [](const IrNode &node) { return node.operation.is<ops::Dequantize>(); }))
    {
        return;
    }
    sink_dequantizations(ir);
    remove_dead_nodes(ir);
    qdq::fuse_operators(ir);
    remove_dead_nodes(ir);
}
} // namespace arm_compute::graph
