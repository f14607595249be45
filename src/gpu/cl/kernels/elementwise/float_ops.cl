// The float-to-float elementwise operations, on float4.
#include "src/gpu/cl/kernels/common/precise_math.cl"
#include "src/gpu/cl/kernels/elementwise/ElementwiseArguments.h"

/// Converts a truncated `remainder_value` to the floored one, which has the sign of `divisor`.
INLINE float4 floor_remainder(float4 remainder_value, float4 divisor)
{
    const float4 adjusted =
        select(remainder_value + divisor, remainder_value, (remainder_value > 0.0f) == (divisor > 0.0f));
    return select(adjusted, copysign((float4)0.0f, divisor), remainder_value == 0.0f);
}

/// Clamps finite values to the range of F16. Infinities and NaN are unchanged.
INLINE float4 saturate_to_half_range(float4 x)
{
    const float max_half = 65504.0f;
    return select(x, clamp(x, -max_half, max_half), isfinite(x));
}

/// The operations with long code, kept out of line.
OUT_OF_LINE float4 evaluate_transcendental(int operation, float4 x, float4 y)
{
    switch (operation)
    {
        case operation_divide:
            return divide_precise(x, y);
        case operation_power:
            return pow_precise(x, y);
        case operation_modulo:
        case operation_remainder:
        {
            const float4 remainder_value = fmod(x, y);
            return operation == operation_modulo ? floor_remainder(remainder_value, y) : remainder_value;
        }
        case operation_square_root:
            return sqrt_precise(x);
        case operation_reciprocal:
            return divide_precise(1.0f, x);
        case operation_reciprocal_root:
            return rsqrt(x);
        case operation_exponential:
            return exp(x);
        case operation_logarithm:
            return log(x);
        case operation_sine:
            return sin(x);
        case operation_cosine:
            return cos(x);
        case operation_floor:
            return floor(x);
        case operation_ceiling:
            return ceil(x);
        case operation_round:
            return rint(x);
        default:
            return erf(x);
    }
}

INLINE float4 evaluate_floats(const ElementwiseOp *op, float4 x, float4 y)
{
    switch (op->operation)
    {
        case operation_convert:
            return x;
        case operation_convert_finite:
            return saturate_to_half_range(x);
        case operation_add:
            return x + y;
        case operation_subtract:
            return x - y;
        case operation_multiply:
            return x * y * op->scale;
        case operation_minimum:
            return compute_minimum(x, y);
        case operation_maximum:
            return compute_maximum(x, y);
        case operation_prelu:
            return select(x, x * y, x < 0.0f);
        case operation_squared_difference:
            return (x - y) * (x - y);
        case operation_negate:
            return -x;
        case operation_absolute:
            return fabs(x);
        default:
            return evaluate_transcendental(op->operation, x, y);
    }
}
