// Recognizes normalizations that exporters write as several nodes.
#include "src/graph/passes/Passes.h"

#include "src/core/operators/Normalization.h"
#include "src/graph/passes/Pattern.h"

namespace arm_compute::graph
{
using namespace pattern;

// exp(d) / sum(exp(d)), and d - log(sum(exp(d))), where d = x - max(x).
void recognize_softmax(IrGraph &ir)
{
    using enum ops::Unary::Operation;
    constexpr Capture x{0};
    constexpr Capture shifted{1};
    constexpr Capture exponentials{2};
    constexpr Capture log_sum{3};

    const Pattern exp =
        unary(Exponential, subtract(x, reduce(ops::Reduce::Operation::Maximum, x)).bind(shifted));
    const Pattern sum = reduce(ops::Reduce::Operation::Sum, exp.bind(exponentials));
    rewrite(ir, either(divide(exponentials, sum), subtract(shifted, unary(Logarithm, sum).bind(log_sum))),
            [&](const Match &match)
            {
                const Range        axes = match.reduced_axes.value_or(Range());
                const ops::Softmax softmax{static_cast<int>(axes.first), 1, match[log_sum] != no_value};
                return axes.size() == 1 &&
                       match.fuse(softmax, {match[x]}, softmax.is_logarithm ? "LogSoftmax" : "Softmax");
            });
}

// d / sqrt(mean(d * d) + epsilon), where d = x - mean(x), and then a constant scale and bias.
void recognize_layer_normalization(IrGraph &ir)
{
    constexpr Capture     x{0};
    constexpr Capture     constant{1};
    constexpr Capture     inner{2};
    constexpr auto        mean    = ops::Reduce::Operation::Mean;
    constexpr const char *op_type = "LayerNormalization";

    const Pattern deviation = subtract(x, reduce(mean, x));
    const Pattern variance  = reduce(mean, product(1, {deviation.bind(inner), inner}));
    rewrite(
        ir,
        divide(deviation, unary(ops::Unary::Operation::SquareRoot, add(variance, scalar().bind(constant)))),
        [&](const Match &match)
        {
            // Axes that are counted from the start are the last ones at only one rank.
            const Range                   axes = match.reduced_axes.value_or(Range());
            const ops::LayerNormalization normalization{axes.size() == 1 ? -1 : static_cast<int>(axes.first),
                                                        ir.find_scalar(match[constant]).value_or(0),
                                                        static_cast<int>(axes.last)};
            return axes.last >= 0 && match.fuse_with_fallback(normalization, {match[x]}, op_type);
        });

    // The scale is input 1 and the bias input 2. Each can be set only while no later one is.
    for (const auto &[input, combine] : {std::pair(1, &multiply), std::pair(2, &add)})
    {
        rewrite(ir, combine(op<ops::LayerNormalization>().bind(inner), any_constant().bind(constant)),
                [&](const Match &match)
                {
                    const IrNode        &normalization = *match.get_node(inner);
                    std::vector<ValueId> inputs        = normalization.inputs;
                    const bool           is_unset = std::exchange(inputs[input], match[constant]) == no_value;
                    return is_unset && normalization.inputs.back() == no_value &&
                           match.fuse_with_fallback(normalization.operation, inputs, op_type);
                });
    }
}
} // namespace arm_compute::graph
