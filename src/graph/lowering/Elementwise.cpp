#include "src/core/operators/Elementwise.h"
#include "src/core/operators/Layout.h"
#include "src/executor/TensorLimits.h"
#include "src/graph/lowering/ElementTypes.h"
#include "src/graph/lowering/OperatorTable.h"

#include <cmath>
#include <limits>

namespace arm_compute::graph::lowering
{
namespace
{
using Binary = ops::Arithmetic::Operation;

ActivationLayerInfo read_activation(NodeReader &node, ActivationFunction function)
{
    using enum ActivationFunction;
    switch (function)
    {
        case ELU:
            return {function, node.read_float("alpha", 1)};
        case GELU:
            return node.read_choice<ActivationFunction>("approximate", {{"none", GELU}, {"tanh", GELU_TANH}});
        case HARD_SIGMOID:
            return {function, node.read_float("alpha", 0.2f), node.read_float("beta", 0.5f)};
        case LEAKY_RELU:
            return {function, node.read_float("alpha", 0.01f)};
        case TANH:
            return {function, 1, 1};
        default:
            return function;
    }
}

/// These concern only the 8-bit floats.
void ignore_float8_attributes(NodeReader &node)
{
    node.ignore_attribute("saturate");
    node.ignore_attribute("round_mode");
}

void lower_activation(NodeReader &node, ActivationFunction function)
{
    node.write(ops::Activation{read_activation(node, function)}, {node.input(0)});
}

void lower_binary(NodeReader &node, Binary operation)
{
    node.write(ops::Arithmetic{operation}, {node.input(0), node.input(1)});
}

void lower_cast(NodeReader &node)
{
    ignore_float8_attributes(node);
    const DataType type = onnx::element_type(node.read_integer("to"));
    check_supported(type).throw_if_error();
    node.write(ops::Cast{type}, {node.input(0)});
}

void lower_cast_like(NodeReader &node)
{
    ignore_float8_attributes(node);
    node.write(ops::Cast(), {node.input(0), node.input(1)});
}

void lower_clip(NodeReader &node)
{
    constexpr float infinity = std::numeric_limits<float>::infinity();
    const auto      clamp    = [&](float min_value, float max_value)
    {
        node.write(ops::Activation{{ActivationFunction::LU_BOUNDED_RELU, max_value, min_value}},
                   {node.input(0)});
    };
    if (node.opset() < 11)
    {
        const float lower_bound = node.read_float("min", -infinity);
        const float upper_bound = node.read_float("max", infinity);
        if (std::isunordered(lower_bound, upper_bound))
        {
            // A bound that is NaN makes every result NaN.
            return node.write(ops::Activation{{ActivationFunction::LINEAR, 1, NAN}}, {node.input(0)});
        }
        return clamp(lower_bound, upper_bound);
    }

    const ValueId min_input = node.optional_input(1);
    const ValueId max_input = node.optional_input(2);
    if (min_input == no_value && max_input == no_value)
    {
        return node.write(ops::Identity(), {node.input(0)});
    }
    const std::optional<float> min_value =
        min_input != no_value ? node.ir().find_scalar(min_input) : -infinity;
    const std::optional<float> max_value =
        max_input != no_value ? node.ir().find_scalar(max_input) : infinity;
    // An activation ignores a bound that is NaN, while Minimum and Maximum propagate it.
    if (min_value && max_value && !std::isunordered(*min_value, *max_value))
    {
        return clamp(*min_value, *max_value);
    }
    if (max_input == no_value)
    {
        return node.write(ops::Arithmetic{Binary::Maximum}, {node.input(0), min_input});
    }
    const ValueId clamped_below = min_input != no_value
                                      ? node.add(ops::Arithmetic{Binary::Maximum}, {node.input(0), min_input})
                                      : node.input(0);
    node.write(ops::Arithmetic{Binary::Minimum}, {clamped_below, max_input});
}

void lower_compare(NodeReader &node, ops::Comparison::Operation operation, bool is_swapped)
{
    node.write(ops::Comparison{operation}, {node.input(is_swapped ? 1 : 0), node.input(is_swapped ? 0 : 1)});
}

void lower_mod(NodeReader &node)
{
    lower_binary(node, node.read_flag("fmod", false) ? Binary::Remainder : Binary::Modulo);
}

void lower_sign(NodeReader &node)
{
    const ValueId input        = node.input(0);
    const auto    add_constant = [&](float value)
    { return node.add(ops::Cast(), {node.add_constant(Array({}, std::vector{value})), input}); };
    const auto add_less = [&](ValueId lhs, ValueId rhs)
    { return node.add(ops::Comparison{ops::Comparison::Operation::Less}, {lhs, rhs}); };
    // Zero and NaN fail both comparisons, and are their own signs.
    const ValueId zero = add_constant(0);
    const ValueId non_positive_sign =
        node.add(ops::Select(), {add_less(input, zero), add_constant(-1), input});
    node.write(ops::Select(), {add_less(zero, input), add_constant(1), non_positive_sign});
}

void lower_unary(NodeReader &node, ops::Unary::Operation operation)
{
    node.write(ops::Unary{operation}, {node.input(0)});
}

void lower_variadic(NodeReader &node, Binary operation)
{
    const std::vector<ValueId> inputs = node.all_inputs();
    if (inputs.size() == 1)
    {
        return node.write(ops::Identity(), {node.input(0)});
    }
    ValueId partial_result = inputs.front();
    for (std::size_t index = 1; index + 1 < inputs.size(); ++index)
    {
        partial_result = node.add(ops::Arithmetic{operation}, {partial_result, inputs[index]});
    }
    node.write(ops::Arithmetic{operation}, {partial_result, inputs.back()});
}

constexpr auto elementwise_entries = std::to_array<OperatorEntry>({
    {"Abs", 6, bind_arguments<lower_unary, ops::Unary::Operation::Absolute>},
    {"Add", 7, bind_arguments<lower_binary, Binary::Add>},
    {"And", 7, bind_arguments<lower_binary, Binary::And>},
    {"Cast", 6, lower_cast},
    {"CastLike", 15, lower_cast_like},
    {"Ceil", 6, bind_arguments<lower_unary, ops::Unary::Operation::Ceiling>},
    {"Clip", 6, lower_clip},
    {"Cos", 7, bind_arguments<lower_unary, ops::Unary::Operation::Cosine>},
    {"Div", 7, bind_arguments<lower_binary, Binary::Divide>},
    {"Elu", 6, bind_arguments<lower_activation, ActivationFunction::ELU>},
    {"Equal", 7, bind_arguments<lower_compare, ops::Comparison::Operation::Equal, false>},
    {"Erf", 9, bind_arguments<lower_unary, ops::Unary::Operation::Erf>},
    {"Exp", 6, bind_arguments<lower_unary, ops::Unary::Operation::Exponential>},
    {"Floor", 6, bind_arguments<lower_unary, ops::Unary::Operation::Floor>},
    {"Gelu", 20, bind_arguments<lower_activation, ActivationFunction::GELU>},
    {"Greater", 7, bind_arguments<lower_compare, ops::Comparison::Operation::Less, true>},
    {"GreaterOrEqual", 12, bind_arguments<lower_compare, ops::Comparison::Operation::LessOrEqual, true>},
    {"HardSigmoid", 6, bind_arguments<lower_activation, ActivationFunction::HARD_SIGMOID>},
    {"HardSwish", 14, bind_arguments<lower_activation, ActivationFunction::HARD_SWISH>},
    {"IsNaN", 9, bind_arguments<lower_unary, ops::Unary::Operation::IsNaN>},
    {"LeakyRelu", 6, bind_arguments<lower_activation, ActivationFunction::LEAKY_RELU>},
    {"Less", 7, bind_arguments<lower_compare, ops::Comparison::Operation::Less, false>},
    {"LessOrEqual", 12, bind_arguments<lower_compare, ops::Comparison::Operation::LessOrEqual, false>},
    {"Log", 6, bind_arguments<lower_unary, ops::Unary::Operation::Logarithm>},
    {"Max", 6, bind_arguments<lower_variadic, Binary::Maximum>},
    {"Min", 6, bind_arguments<lower_variadic, Binary::Minimum>},
    {"Mod", 10, lower_mod},
    {"Mul", 7, bind_arguments<lower_binary, Binary::Multiply>},
    {"Neg", 6, bind_arguments<lower_unary, ops::Unary::Operation::Negate>},
    {"Not", 1, bind_arguments<lower_unary, ops::Unary::Operation::Not>},
    {"Or", 7, bind_arguments<lower_binary, Binary::Or>},
    {"PRelu", 7, bind_arguments<lower_binary, Binary::PRelu>},
    {"Pow", 7, bind_arguments<lower_binary, Binary::Power>},
    {"Reciprocal", 6, bind_arguments<lower_unary, ops::Unary::Operation::Reciprocal>},
    {"Relu", 6, bind_arguments<lower_activation, ActivationFunction::RELU>, "Floats"},
    {"Round", 11, bind_arguments<lower_unary, ops::Unary::Operation::Round>},
    {"Sigmoid", 6, bind_arguments<lower_activation, ActivationFunction::LOGISTIC>},
    {"Sign", 9, lower_sign},
    {"Sin", 7, bind_arguments<lower_unary, ops::Unary::Operation::Sine>},
    {"Softplus", 1, bind_arguments<lower_activation, ActivationFunction::SOFT_RELU>},
    {"Sqrt", 6, bind_arguments<lower_unary, ops::Unary::Operation::SquareRoot>},
    {"Sub", 7, bind_arguments<lower_binary, Binary::Subtract>},
    {"Sum", 6, bind_arguments<lower_variadic, Binary::Add>},
    {"Tanh", 6, bind_arguments<lower_activation, ActivationFunction::TANH>},
    {"Where", 9, lower_direct<ops::Select, 3>},
});
} // namespace

constinit const std::span<const OperatorEntry> elementwise_operators = elementwise_entries;
} // namespace arm_compute::graph::lowering
