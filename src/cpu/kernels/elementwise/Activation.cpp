#include "src/cpu/kernels/elementwise/Activation.h"

#include "src/cpu/kernels/common/Math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE
{
void apply_activation(const ActivationLayerInfo &activation, const float *src, float *dst, Index count)
{
    const auto map = [&](const auto &function) HWY_ATTR
    {
        for_each_vector(count, [&](Index index, auto access) HWY_ATTR
                        { access.store(function(access.load(src + index)), dst + index); });
    };
    const Vector a    = splat(activation.a());
    const Vector b    = splat(activation.b());
    const Vector zero = splat(0);

    switch (activation.activation())
    {
        case ActivationFunction::IDENTITY:
        case ActivationFunction::RELU:
        case ActivationFunction::BOUNDED_RELU:
        case ActivationFunction::LU_BOUNDED_RELU:
        {
            const FusedActivation clamp_range(activation);
            return map([lowest = splat(clamp_range.min), highest = splat(clamp_range.max)](Vector x) HWY_ATTR
                       { return clamp_vector(x, lowest, highest); });
        }
        case ActivationFunction::LOGISTIC:
            return map([](Vector x) HWY_ATTR { return multiply_by_sigmoid(splat(1), x); });
        case ActivationFunction::TANH:
            return map([=](Vector x) HWY_ATTR { return hn::Mul(a, vector_tanh(hn::Mul(b, x))); });
        case ActivationFunction::LEAKY_RELU:
            return map([=](Vector x) HWY_ATTR { return hn::IfThenElse(hn::Lt(x, zero), hn::Mul(a, x), x); });
        case ActivationFunction::SOFT_RELU:
            return map(
                [=](Vector x) HWY_ATTR
                { return hn::Add(clamp_below(x, zero), vector_log1p(vector_exp(hn::Neg(hn::Abs(x))))); });
        case ActivationFunction::ELU:
            return map([=](Vector x) HWY_ATTR
                       { return hn::IfThenElse(hn::Lt(x, zero), hn::Mul(a, vector_expm1(x)), x); });
        case ActivationFunction::ABS:
            return map([](Vector x) HWY_ATTR { return hn::Abs(x); });
        case ActivationFunction::SQUARE:
            return map([](Vector x) HWY_ATTR { return hn::Mul(x, x); });
        case ActivationFunction::SQRT:
            return map([](Vector x) HWY_ATTR { return hn::Sqrt(x); });
        case ActivationFunction::LINEAR:
            return map([=](Vector x) HWY_ATTR { return hn::MulAdd(a, x, b); });
        case ActivationFunction::HARD_SWISH:
            return map(
                [=](Vector x) HWY_ATTR
                {
                    return hn::Mul(
                        x, clamp_vector(hn::Mul(hn::Add(x, splat(3)), splat(1.0f / 6)), zero, splat(1)));
                });
        case ActivationFunction::SWISH:
            return activation.a() == 1
                       ? map([](Vector x) HWY_ATTR { return multiply_by_sigmoid(x, x); })
                       : map([=](Vector x) HWY_ATTR { return multiply_by_sigmoid(x, hn::Mul(a, x)); });
        case ActivationFunction::GELU:
            return map([](Vector x) HWY_ATTR { return hn::Mul(x, vector_normal_cdf(x)); });
        case ActivationFunction::GELU_TANH:
            // (1 + tanh(y)) / 2 is the logistic function of 2y, and 1.5957691 is 2 * sqrt(2 / pi).
            return map(
                [](Vector x) HWY_ATTR
                {
                    return multiply_by_sigmoid(
                        x,
                        hn::Mul(x, evaluate_polynomial(hn::Mul(x, x), 1.5957691f * 0.044715f, 1.5957691f)));
                });
        case ActivationFunction::HARD_SIGMOID:
            return map([=](Vector x) HWY_ATTR { return clamp_vector(hn::MulAdd(a, x, b), zero, splat(1)); });
    }
}
} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

TIDEPOOL_EXPORT_KERNEL(void, apply_activation,
                       (const ActivationLayerInfo &activation, const float *src, float *dst, Index count),
                       (activation, src, dst, count));
