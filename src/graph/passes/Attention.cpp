// softmax(queries * keys) * values, with what exporters put between: scales on the operands or on the scores,
// a mask that is selected or added, casts that change nothing, and zeros in place of NaN.
#include "src/graph/passes/Passes.h"

#include "src/core/operators/Attention.h"
#include "src/core/operators/MatMul.h"
#include "src/core/operators/Normalization.h"
#include "src/graph/passes/Pattern.h"

namespace arm_compute::graph
{
using namespace pattern;

namespace
{
/// The value of a one-element constant that cannot add an axis to a matrix.
std::optional<float> find_single_value(const Match &match, ValueId value)
{
    const ConstantTensor *constant = match.get_ir().find_constant(value);
    if (constant == nullptr || constant->desc.element_count() != 1 || constant->desc.rank() > 2)
    {
        return std::nullopt;
    }
    return ConstantTensor({constant->desc.type}, constant->data).get_scalar();
}

Pattern match_matmul(const Pattern &lhs, const Pattern &rhs)
{
    const auto is_unscaled_matmul = [](const IrNode &node)
    {
        const auto *matmul = node.as<ops::MatMul>();
        return matmul != nullptr && matmul->alpha == 1 && node.inputs[ops::MatMul::bias_input] == no_value;
    };
    return node_where(is_unscaled_matmul, {lhs, rhs});
}

/// `matrix`, perhaps times a constant or the root of a scale that is computed from the shape.
Pattern match_with_factor(Capture matrix, Capture factor)
{
    const auto is_factor = [](const Match &match, ValueId value)
    {
        const IrNode *const node = match.rewriter->find_producer(value);
        const auto *const   root = node != nullptr ? node->as<ops::Unary>() : nullptr;
        return find_single_value(match, value) ||
               (root != nullptr && root->operation == ops::Unary::Operation::SquareRoot);
    };
    return either(multiply(matrix, Pattern(factor).where(is_factor)).used_once(), matrix);
}
} // namespace

void recognize_attention(IrGraph &ir)
{
    constexpr Capture queries{0};
    constexpr Capture keys{1};
    constexpr Capture values{2};
    constexpr Capture mask{3};
    constexpr Capture condition{4};
    constexpr Capture query_factor{5};
    constexpr Capture key_factor{6};
    constexpr Capture fill_if_true{7};
    constexpr Capture fill_if_false{8};
    constexpr Capture softmax{9};
    constexpr Capture nan_checked{10};

    const auto    with_optional_cast = [](const Pattern &input) { return either(cast_to_f32(input), input); };
    const Pattern single_value = any_value().where([](const Match &match, ValueId value)
                                                   { return find_single_value(match, value).has_value(); });
    const Pattern zero         = any_value().where([](const Match &match, ValueId value)
                                                   { return find_single_value(match, value) == 0.0f; });

    Pattern scores =
        scaled(match_matmul(match_with_factor(queries, query_factor), match_with_factor(keys, key_factor)));
    scores = either(either(op<ops::Select>({condition, single_value.bind(fill_if_true), scores}),
                           op<ops::Select>({condition, scores, single_value.bind(fill_if_false)})),
                    scores);
    scores = either(add(scores, mask), scores);

    Pattern weights =
        op<ops::Softmax>({scores}, [](const ops::Softmax &attributes) { return !attributes.is_logarithm; });
    weights = with_optional_cast(weights.bind(softmax));
    weights = either(
        op<ops::Select>({unary(ops::Unary::Operation::IsNaN, nan_checked), zero, weights.bind(nan_checked)}),
        weights);

    rewrite(
        ir, match_matmul(with_optional_cast(weights), values),
        [&](const Match &match)
        {
            const bool           fills_if_false = match[fill_if_false] != no_value;
            const ops::Attention attention{
                static_cast<float>(match.scale),
                find_single_value(match, match[fills_if_false ? fill_if_false : fill_if_true]).value_or(0),
                !fills_if_false, match[nan_checked] != no_value,
                match.get_node(softmax)->as<ops::Softmax>()->axis};
            return match.fuse_with_fallback(attention,
                                            {match[queries], match[keys], match[values], match[mask],
                                             match[condition], match[query_factor], match[key_factor]},
                                            "Attention");
        });
}
} // namespace arm_compute::graph
