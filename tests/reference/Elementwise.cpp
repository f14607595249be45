#include "tests/reference/Elementwise.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <stdexcept>

namespace arm_compute::test::reference
{
namespace
{
double activate(double x, ActivationFunction function, double a, double b)
{
    switch (function)
    {
        case ActivationFunction::LOGISTIC:
            return 1 / (1 + std::exp(-x));
        case ActivationFunction::TANH:
            return a * std::tanh(b * x);
        case ActivationFunction::RELU:
            return std::max(0.0, x);
        case ActivationFunction::BOUNDED_RELU:
            return std::min(a, std::max(0.0, x));
        case ActivationFunction::LU_BOUNDED_RELU:
            return std::min(a, std::max(b, x));
        case ActivationFunction::LEAKY_RELU:
            return x < 0 ? a * x : x;
        case ActivationFunction::SOFT_RELU:
            // ln(1 + e^x), in a form that cannot overflow.
            return std::max(0.0, x) + std::log1p(std::exp(-std::abs(x)));
        case ActivationFunction::ELU:
            return x < 0 ? a * std::expm1(x) : x;
        case ActivationFunction::ABS:
            return std::abs(x);
        case ActivationFunction::SQUARE:
            return x * x;
        case ActivationFunction::SQRT:
            return std::sqrt(x);
        case ActivationFunction::LINEAR:
            return a * x + b;
        case ActivationFunction::IDENTITY:
            return x;
        case ActivationFunction::HARD_SWISH:
            return x * std::clamp(x + 3, 0.0, 6.0) / 6;
        case ActivationFunction::SWISH:
            return x / (1 + std::exp(-a * x));
        case ActivationFunction::GELU:
            return x * std::erfc(-x / std::numbers::sqrt2) / 2;
        case ActivationFunction::GELU_TANH:
            // (1 + tanh(y)) / 2, in a form that does not cancel.
            return x / (1 + std::exp(-2 * std::sqrt(2 / std::numbers::pi) * (x + 0.044715 * x * x * x)));
        case ActivationFunction::HARD_SIGMOID:
            return std::clamp(a * x + b, 0.0, 1.0);
    }
    throw std::invalid_argument("unknown activation function");
}
} // namespace

Array activate(Array values, const Activation &activation)
{
    for (double &value : values.values())
    {
        value = std::isnan(value) ? value : activate(value, activation.function, activation.a, activation.b);
    }
    return values;
}

Array combine(const Array &lhs, const Array &rhs, const std::function<double(double, double)> &operation)
{
    Shape shape(std::max(lhs.shape().size(), rhs.shape().size()));
    for (size_t axis = 0; axis < shape.size(); ++axis)
    {
        shape[axis] = std::max(lhs.extent(axis), rhs.extent(axis));
    }
    return generate(shape, [&](const Index &index) { return operation(lhs[index], rhs[index]); });
}
} // namespace arm_compute::test::reference
