#pragma once

#include "arm_compute/core/Export.h"

namespace arm_compute
{
enum class ActivationFunction
{
    LOGISTIC,        ///< 1 / (1 + exp(-x))
    TANH,            ///< a * tanh(b * x), which is zero unless a and b are given
    RELU,            ///< max(0, x)
    BOUNDED_RELU,    ///< min(a, max(0, x))
    LU_BOUNDED_RELU, ///< min(a, max(b, x)): a is the upper bound
    LEAKY_RELU,      ///< x < 0 ? a * x : x
    SOFT_RELU,       ///< log(1 + exp(x))
    ELU,             ///< x < 0 ? a * (exp(x) - 1) : x
    ABS,             ///< |x|
    SQUARE,          ///< x * x
    SQRT,            ///< sqrt(x)
    LINEAR,          ///< a * x + b
    IDENTITY,        ///< x
    HARD_SWISH,      ///< x * clamp(x + 3, 0, 6) / 6
    SWISH,           ///< x / (1 + exp(-a * x))
    GELU,            ///< x * (1 + erf(x / sqrt(2))) / 2
    GELU_TANH,       ///< x * (1 + tanh(sqrt(2 / pi) * (x + 0.044715 * x^3))) / 2
    HARD_SIGMOID     ///< clamp(a * x + b, 0, 1)
};

/// An activation function and its parameters `a` and `b`. The default is disabled, and acts as the identity.
class TIDEPOOL_EXPORT ActivationLayerInfo
{
public:
    using ActivationFunction = arm_compute::ActivationFunction;

    ActivationLayerInfo() = default;
    ActivationLayerInfo(ActivationFunction function, float a = 0.0f, float b = 0.0f)
        : _function(function), _a(a), _b(b), _enabled(true)
    {
    }

    ActivationFunction activation() const { return _function; }
    float              a() const { return _a; }
    float              b() const { return _b; }
    bool               enabled() const { return _enabled; }

private:
    ActivationFunction _function = ActivationFunction::IDENTITY;
    float              _a        = 0.0f;
    float              _b        = 0.0f;
    bool               _enabled  = false;
};
} // namespace arm_compute
