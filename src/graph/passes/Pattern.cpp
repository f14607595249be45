#include "src/graph/passes/Pattern.h"

namespace arm_compute::graph::pattern
{
namespace
{
using BinaryOperation = ops::Arithmetic::Operation;

bool is_arithmetic(const IrNode &node, BinaryOperation operation)
{
    const auto *arithmetic = node.as<ops::Arithmetic>();
    return arithmetic != nullptr && arithmetic->operation == operation && !arithmetic->activation.enabled() &&
           arithmetic->scale == 1;
}

/// Matches each of `patterns` against the value at the same index.
bool try_match_all(const Match &match, std::span<const Pattern> patterns, std::span<const ValueId> values,
                   const MatchCallback &callback)
{
    if (patterns.empty())
    {
        return callback(match);
    }
    return patterns.front().try_match(
        match, values.front(), [&](const Match &extended)
        { return try_match_all(extended, patterns.subspan(1), values.subspan(1), callback); });
}

/// The same for each permutation of `values`.
bool try_match_permutations(const Match &match, std::span<const Pattern> patterns,
                            std::vector<ValueId> values, const MatchCallback &callback)
{
    // Starting with the value that is computed last lets a fused node stay where its main input is computed.
    const auto is_later = [&](ValueId lhs, ValueId rhs)
    {
        return std::pair(match.rewriter->find_producer(lhs), lhs) >
               std::pair(match.rewriter->find_producer(rhs), rhs);
    };
    std::ranges::sort(values, is_later);
    do
    {
        if (try_match_all(match, patterns, values, callback))
        {
            return true;
        }
    } while (std::ranges::next_permutation(values, is_later).found);
    return false;
}

Pattern match_arithmetic(BinaryOperation operation, std::vector<Pattern> inputs = {})
{
    return node_where([=](const IrNode &node) { return is_arithmetic(node, operation); }, std::move(inputs));
}

Pattern match_commutative(BinaryOperation operation, const Pattern &lhs, const Pattern &rhs)
{
    return Pattern(
        [root = match_arithmetic(operation), inputs = std::array{lhs, rhs}](const Match &match, ValueId value,
                                                                            const MatchCallback &callback)
        {
            return root.try_match(match, value,
                                  [&](const Match &extended)
                                  {
                                      return try_match_permutations(extended, inputs,
                                                                    extended.nodes.back()->inputs, callback);
                                  });
        });
}

/// Empty unless `list` holds consecutive axes, in any order.
std::optional<Range> find_axis_range(Dims list)
{
    std::ranges::stable_sort(list);
    const auto is_gap   = [](Index lhs, Index rhs) { return lhs + 1 != rhs; };
    const bool is_range = !list.empty() && list[0] >= -max_rank && list[-1] < max_rank &&
                          (list[0] < 0) == (list[-1] < 0) &&
                          std::ranges::adjacent_find(list, is_gap) == list.end();
    return is_range ? std::optional(Range{list[0], list[-1] + 1}) : std::nullopt;
}

/// A value as a constant coefficient times some factors. It expands only intermediate values that have one
/// use.
struct FlattenedProduct
{
    /// More than any pattern has. Without a limit, a long chain of multiplications would take quadratic time.
    static constexpr std::size_t max_node_count = 4;

    void expand(const Rewriter &rewriter, ValueId value)
    {
        const IrGraph &ir = rewriter.get_ir();
        if (const std::optional<float> constant = ir.find_scalar(value))
        {
            coefficient *= *constant;
            has_fp16_constant |= ir.values[value].was_fp16;
            return;
        }
        IrNode *const node = rewriter.find_producer(value);
        if (node == nullptr || !node->operation.is<ops::Arithmetic>() || nodes.size() == max_node_count ||
            (!nodes.empty() && !rewriter.is_used_once(value)))
        {
            return factors.push_back(value);
        }
        const ValueId lhs        = node->inputs[0];
        const ValueId rhs        = node->inputs[1];
        const float   rhs_scalar = ir.find_scalar(rhs).value_or(NAN);
        if (is_arithmetic(*node, BinaryOperation::Multiply))
        {
            nodes.push_back(node);
            expand(rewriter, lhs);
            expand(rewriter, rhs);
        }
        else if (is_arithmetic(*node, BinaryOperation::Divide) && std::isnormal(rhs_scalar))
        {
            nodes.push_back(node);
            coefficient /= rhs_scalar;
            has_fp16_constant |= ir.values[rhs].was_fp16;
            expand(rewriter, lhs);
        }
        else if (is_arithmetic(*node, BinaryOperation::Power) && (rhs_scalar == 2 || rhs_scalar == 3))
        {
            nodes.push_back(node);
            factors.insert(factors.end(), static_cast<std::size_t>(rhs_scalar), lhs);
        }
        else
        {
            factors.push_back(value);
        }
    }

    /// The tolerance admits a constant that is written to seven digits, or one that is rounded to F16.
    bool has_coefficient(double expected) const
    {
        return std::abs(coefficient - expected) <= (has_fp16_constant ? 0x1p-11 : 1e-6) * expected;
    }

    double                coefficient       = 1;
    bool                  has_fp16_constant = false;
    std::vector<ValueId>  factors;
    std::vector<IrNode *> nodes;
};

/// With no `coefficient`, it accepts any and stores it in Match::scale.
Pattern match_product(std::optional<double> coefficient, std::vector<Pattern> factors)
{
    return Pattern(
        [coefficient, factors = std::move(factors)](const Match &match, ValueId value,
                                                    const MatchCallback &callback)
        {
            FlattenedProduct flattened;
            flattened.expand(*match.rewriter, value);
            if (flattened.factors.size() != factors.size() ||
                (coefficient && !flattened.has_coefficient(*coefficient)))
            {
                return false;
            }
            Match extended = match;
            extended.nodes.insert(extended.nodes.end(), flattened.nodes.begin(), flattened.nodes.end());
            extended.scale = coefficient ? match.scale : flattened.coefficient;
            return try_match_permutations(extended, factors, flattened.factors, callback);
        });
}
} // namespace

Pattern::Pattern(Capture capture) : Pattern(any_value().bind(capture)) {}

Pattern Pattern::where(std::function<bool(const Match &, ValueId)> predicate) const
{
    return Pattern([inner = *this, predicate = std::move(predicate)](const Match &match, ValueId value,
                                                                     const MatchCallback &callback)
                   { return predicate(match, value) && inner.try_match(match, value, callback); });
}

Pattern Pattern::used_once() const
{
    return where([](const Match &match, ValueId value) { return match.rewriter->is_used_once(value); });
}

Pattern Pattern::bind(Capture capture) const
{
    return Pattern(
        [inner = *this, capture](const Match &match, ValueId value, const MatchCallback &callback)
        {
            Match                        extended = match;
            const std::optional<ValueId> previous = std::exchange(extended.captures.at(capture.index), value);
            return previous.value_or(value) == value && inner.try_match(extended, value, callback);
        });
}

void rewrite(IrGraph &ir, const Pattern &pattern, const MatchCallback &callback)
{
    Rewriter rewriter(ir);
    for (const IrNode &node : ir.nodes)
    {
        pattern.try_match({&rewriter}, node.outputs.front(), callback);
    }
    std::erase_if(ir.nodes, [](const IrNode &node) { return node.outputs.empty(); });
}

Pattern any_value()
{
    return Pattern([](const Match &match, ValueId, const MatchCallback &callback)
                   { return callback(match); });
}

Pattern any_constant()
{
    return any_value().where([](const Match &match, ValueId value)
                             { return match.get_ir().find_constant(value) != nullptr; });
}

Pattern scalar(std::optional<float> expected)
{
    return any_value().where(
        [=](const Match &match, ValueId value)
        {
            const std::optional<float> actual = match.get_ir().find_scalar(value);
            return actual && (!expected || actual == expected);
        });
}

Pattern either(const Pattern &first, const Pattern &second)
{
    return Pattern(
        [=](const Match &match, ValueId value, const MatchCallback &callback)
        { return first.try_match(match, value, callback) || second.try_match(match, value, callback); });
}

Pattern node_where(std::function<bool(const IrNode &)> predicate, std::vector<Pattern> inputs)
{
    return Pattern(
        [predicate = std::move(predicate), inputs = std::move(inputs)](const Match &match, ValueId value,
                                                                       const MatchCallback &callback)
        {
            IrNode *const node = match.rewriter->find_producer(value);
            if (node == nullptr || !predicate(*node))
            {
                return false;
            }
            Match extended = match;
            extended.nodes.push_back(node);
            return try_match_all(extended, inputs, node->inputs, callback);
        });
}

Pattern add(const Pattern &lhs, const Pattern &rhs)
{
    return match_commutative(BinaryOperation::Add, lhs, rhs);
}

Pattern multiply(const Pattern &lhs, const Pattern &rhs)
{
    return match_commutative(BinaryOperation::Multiply, lhs, rhs);
}

Pattern subtract(const Pattern &lhs, const Pattern &rhs)
{
    return match_arithmetic(BinaryOperation::Subtract, {lhs, rhs});
}

Pattern divide(const Pattern &lhs, const Pattern &rhs)
{
    return match_arithmetic(BinaryOperation::Divide, {lhs, rhs});
}

Pattern unary(ops::Unary::Operation operation, const Pattern &input)
{
    return op<ops::Unary>({input},
                          [=](const ops::Unary &attributes) { return attributes.operation == operation; });
}

Pattern activation(ActivationFunction function, const Pattern &input)
{
    return op<ops::Activation>({input}, [=](const ops::Activation &attributes)
                               { return attributes.activation.activation() == function; });
}

Pattern cast_to_f32(const Pattern &input)
{
    return op<ops::Cast>({input}, [](const ops::Cast &cast) { return cast.type == DataType::F32; });
}

Pattern reduce(ops::Reduce::Operation operation, const Pattern &input)
{
    const Pattern axes(
        [](const Match &match, ValueId value, const MatchCallback &callback)
        {
            Match extended        = match;
            extended.reduced_axes = find_axis_range(match.get_ir().get_integer_list(value));
            return extended.reduced_axes &&
                   (!match.reduced_axes || match.reduced_axes == extended.reduced_axes) && callback(extended);
        });
    return op<ops::Reduce>({input, axes}, [=](const ops::Reduce &attributes)
                           { return attributes.operation == operation && attributes.keeps_axes; });
}

Pattern product(double coefficient, std::vector<Pattern> factors)
{
    return match_product(coefficient, std::move(factors));
}

Pattern scaled(const Pattern &factor)
{
    return match_product(std::nullopt, {factor});
}
} // namespace arm_compute::graph::pattern
