// Vectors of U8, S8 or S32, whose type is a run-time argument, and their conversions to and from float.
//
// Results must be bit-identical to the CPU's. So divisions are correctly rounded, a function that adds to a
// product disables FMA contraction, and whatever may overflow is unsigned. The bounds of an integer vector
// are vectors too, as Oclgrind applies a scalar bound to the first lane only.
#include "src/gpu/cl/kernels/common/precise_math.cl"
#include "src/gpu/cl/kernels/quantized/QuantizedArguments.h"

/// As ops::max_rounded_value.
#define MAX_ROUNDED_MAGNITUDE 0x1p22f

INLINE int4 add_wrapping(int4 x, int4 y)
{
    return as_int4(as_uint4(x) + as_uint4(y));
}

INLINE int4 subtract_wrapping(int4 x, int4 y)
{
    return as_int4(as_uint4(x) - as_uint4(y));
}

/// The value of a U8 or S8 byte is (byte ^ sign_bit) - sign_bit.
INLINE int get_sign_bit(int type)
{
    return type == type_s8 ? 0x80 : 0;
}

/// Loads the first `count` of four elements that are `stride` apart. The other lanes are 0.
INLINE int4 load_integers(int type, const global uchar *elements, int offset, int stride, int count)
{
    if (type == type_s32)
    {
        return as_int4(load4_as(type_f32, (const global int *)elements + offset, stride, count));
    }
    return (as_int4(load4_as(type_u8, elements + offset, stride, count)) ^ get_sign_bit(type)) -
           get_sign_bit(type);
}

/// Stores the first `count` lanes, saturated to `type`.
INLINE void store_integers(int type, int4 values, global uchar *elements, int offset, int stride, int count)
{
    if (type == type_s32)
    {
        store4_as(type_f32, as_float4(values), (global int *)elements + offset, stride, count);
        return;
    }
    const int4 min_value = -get_sign_bit(type);
    store4_as(type_u8, as_float4(clamp(values, min_value, min_value + UCHAR_MAX)), elements + offset, stride,
              count);
}

/// Correctly rounded, even for operands so small that the residuals in divide_precise() would underflow.
INLINE float4 divide_rounded(float4 x, float4 y)
{
    const float4 prescale = select((float4)1.0f, (float4)0x1p64f, (fabs(x) < 0x1p-64f) & (fabs(y) < 0x1p60f));
    return divide_precise(x * prescale, y * prescale);
}

/// Ties go to even, and NaN counts as 0.
INLINE int4 round_to_int(float4 x)
{
    return convert_int4_rte(
        clamp(select(x, (float4)0.0f, isnan(x)), -MAX_ROUNDED_MAGNITUDE, MAX_ROUNDED_MAGNITUDE));
}

INLINE int4 clamp_to_range(Rounding rounding, int4 x)
{
    return min(max(x, (int4)rounding.min_value), (int4)rounding.max_value);
}

INLINE int4 apply_rounding(Rounding rounding, float4 x)
{
    return clamp_to_range(rounding, add_wrapping(round_to_int(x), rounding.zero_point));
}

/// Requantizes a window's accumulators.
INLINE int4 requantize_window(const RequantParams *requant, int4 accumulators, float divisor)
{
    return apply_rounding(requant->rounding,
                          divide_rounded(convert_float4(accumulators) * requant->multiplier, divisor));
}
