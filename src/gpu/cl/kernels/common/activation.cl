// The activation functions, selected by an argument so that one program serves them all. NaN propagates.
#include "src/gpu/cl/kernels/common/common.cl"

INLINE float4 clamp_keeping_nan(float4 x, float min_value, float max_value)
{
    const float4 lower_clamped = select(x, (float4)min_value, x < min_value);
    return select(lower_clamped, (float4)max_value, lower_clamped > max_value);
}

INLINE float4 logistic(float4 x)
{
    return 1.0f / (1.0f + exp(-x));
}

/// The standard normal distribution function, with a small relative error even far into the lower tail. It is
/// the CPU kernels' formula, and several times faster than erfc().
INLINE float4 normal_cdf(float4 x)
{
    // The tail is t * P(t) * exp(-x^2 / 2). P is a minimax fit on |x| <= 14, with a relative error of 1.5e-7.
    const float4 t          = 1.0f / (0.3f * fabs(x) + 1.0f);
    float4       polynomial = 0.0356766695f;
    polynomial              = polynomial * t - 0.15721114f;
    polynomial              = polynomial * t + 0.206367615f;
    polynomial              = polynomial * t - 0.0536967883f;
    polynomial              = polynomial * t + 0.128568636f;
    polynomial              = polynomial * t + 0.0999113595f;
    polynomial              = polynomial * t + 0.120754298f;
    polynomial              = polynomial * t + 0.119629277f;
    const float4 tail       = t * polynomial * exp(-0.5f * x * x);
    return select(1.0f - tail, tail, x < 0.0f);
}

/// Not inlined, so that a kernel with many call sites contains the code once.
OUT_OF_LINE float4 activate_out_of_line(int function, float a, float b, float4 x)
{
    switch (function)
    {
        case activation_logistic:
            return logistic(x);
        case activation_tanh:
            return a * tanh(b * x);
        case activation_leaky_relu:
            return select(x, a * x, x < 0.0f);
        case activation_soft_relu:
            return clamp_keeping_nan(x, 0.0f, INFINITY) + log1p(exp(-fabs(x)));
        case activation_elu:
            return select(x, a * expm1(x), x < 0.0f);
        case activation_abs:
            return fabs(x);
        case activation_square:
            return x * x;
        case activation_sqrt:
            return sqrt(x);
        case activation_linear:
            return a * x + b;
        case activation_hard_swish:
            return x * (clamp_keeping_nan(x + 3.0f, 0.0f, 6.0f) * (1.0f / 6));
        case activation_swish:
            return x * logistic(a * x);
        case activation_gelu:
            return x * normal_cdf(x);
        case activation_gelu_tanh:
            // (1 + tanh(y)) / 2 is the logistic function of 2y, and 1.5957691 is 2 * sqrt(2 / pi).
            return x * logistic(1.5957691f * x * (1.0f + 0.044715f * x * x));
        default:
            return clamp_keeping_nan(a * x + b, 0.0f, 1.0f);
    }
}

INLINE float4 activate(Activation activation, float4 x)
{
    if (activation.function == activation_clamp)
    {
        return clamp_keeping_nan(x, activation.b, activation.a);
    }
    return activate_out_of_line(activation.function, activation.a, activation.b, x);
}
