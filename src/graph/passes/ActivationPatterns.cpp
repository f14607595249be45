// Recognizes activations that exporters write as several nodes.
#include "src/graph/passes/Passes.h"

#include "src/graph/passes/Pattern.h"

#include <numbers>

namespace arm_compute::graph
{
using namespace pattern;

// x * (1 + erf(x / sqrt(2))) / 2, or with tanh(sqrt(2 / pi) * (x + 0.044715 * x^3)) in place of the erf.
void recognize_gelu(IrGraph &ir)
{
    constexpr Capture x{0};
    constexpr Capture erf_result{1};
    constexpr double  cubic_coefficient = 0.044715;
    const double      tanh_scale        = std::sqrt(2 / std::numbers::pi);

    const Pattern erf =
        unary(ops::Unary::Operation::Erf, product(1 / std::numbers::sqrt2, {x})).bind(erf_result);
    const Pattern cubic =
        either(product(tanh_scale, {add(x, product(cubic_coefficient, {x, x, x}))}),
               product(tanh_scale, {x, add(scalar(1), product(cubic_coefficient, {x, x}))}));
    const Pattern gelu =
        product(0.5, {x, add(scalar(1), either(erf, activation(ActivationFunction::TANH, cubic)))});
    rewrite(ir, gelu,
            [&](const Match &match)
            {
                const bool is_exact = match[erf_result] != no_value;
                return match.fuse(
                    ops::Activation{is_exact ? ActivationFunction::GELU : ActivationFunction::GELU_TANH},
                    {match[x]}, "Gelu");
            });
}

void recognize_silu(IrGraph &ir)
{
    using enum ActivationFunction;
    constexpr Capture x{0};
    rewrite(ir, multiply(x, activation(LOGISTIC, either(x, scaled(x)))),
            [&](const Match &match)
            {
                return match.fuse(ops::Activation{{SWISH, static_cast<float>(match.scale)}}, {match[x]},
                                  "Silu");
            });

    const auto is_hard_swish_gate = [](const ops::Activation &gate)
    {
        return gate.activation.activation() == HARD_SIGMOID && gate.activation.a() == 1.0f / 6 &&
               gate.activation.b() == 0.5f;
    };
    rewrite(ir, multiply(x, op<ops::Activation>({x}, is_hard_swish_gate)), [&](const Match &match)
            { return match.fuse(ops::Activation{HARD_SWISH}, {match[x]}, "HardSwish"); });
}
} // namespace arm_compute::graph
