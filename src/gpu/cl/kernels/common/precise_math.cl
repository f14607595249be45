// OpenCL allows an error of several ULPs in division, sqrt() and pow(), so 6 / 3 need not be 2. These
// functions correct that with fma(), which is always correctly rounded.
#include "src/gpu/cl/kernels/common/common.cl"

/// The maximum error of a division or sqrt().
#define MAX_ULP_ERROR 3

/// The adjacent float: larger in magnitude if `residual` has the sign of `target`, and otherwise smaller.
INLINE float4 get_next_estimate(float4 estimate, float4 target, float4 residual)
{
    return as_float4(as_uint4(estimate) +
                     as_uint4(select((int4)1, (int4)-1, as_int4(target) ^ as_int4(residual))));
}

/// Keeps an infinite estimate, although any finite one has a smaller residual.
INLINE float4 select_better_estimate(float4 estimate, float4 residual, float4 next, float4 next_residual)
{
    return select(estimate, next, isfinite(residual) & (fabs(next_residual) < fabs(residual)));
}

/// Correctly rounded.
INLINE float4 divide_precise(float4 x, float4 y)
{
    float4 estimate = x / y;
    for (int iteration = 0; iteration < MAX_ULP_ERROR; ++iteration)
    {
        const float4 residual = fma(-estimate, y, x);
        const float4 next     = get_next_estimate(estimate, x, residual);
        estimate              = select_better_estimate(estimate, residual, next, fma(-next, y, x));
    }
    return estimate;
}

/// Correctly rounded.
INLINE float4 sqrt_precise(float4 x)
{
    float4 estimate = sqrt(x);
    for (int iteration = 0; iteration < MAX_ULP_ERROR; ++iteration)
    {
        const float4 residual = fma(-estimate, estimate, x);
        const float4 next     = get_next_estimate(estimate, x, residual);
        estimate              = select_better_estimate(estimate, residual, next, fma(-next, next, x));
    }
    return estimate;
}

/// Small integer and half-integer exponents use repeated multiplication. That is exact whenever the result is
/// representable, and up to this exponent no less accurate than pow().
#define MAX_MULTIPLIED_EXPONENT 32

OUT_OF_LINE float4 pow_precise(float4 x, float4 y)
{
    const float4 integer_part = floor(fabs(y));
    const int4   has_half     = (fabs(y) - integer_part == 0.5f) & (x > 0.0f);
    const int4   is_multiplied =
        (integer_part <= MAX_MULTIPLIED_EXPONENT) & ((fabs(y) == integer_part) | has_half);

    float4 product = any(has_half) ? select((float4)1.0f, sqrt_precise(x), has_half) : (float4)1.0f;
    float4 square  = x;
    for (int4 bits = convert_int4(select((float4)0.0f, integer_part, is_multiplied)); any(bits != 0);
         bits >>= 1)
    {
        product = select(product, product * square, (bits & 1) != 0);
        square *= square;
    }
    // A product that overflows or underflows may still have a representable reciprocal.
    const int4 uses_product = is_multiplied & (isnormal(product) | (y >= 0.0f));
    if (any(y < 0.0f))
    {
        product = select(product, divide_precise(1.0f, product), y < 0.0f);
    }
    return all(uses_product) ? product : select(pow(x, y), product, uses_product);
}
