// The elementwise operations with a non-float input or output. Every element is represented as a long: an
// integer as its value, a BOOL as 0 or 1, and a float as its bits. Integers wrap, here and when they are
// stored.
#include "src/gpu/cl/kernels/common/activation.cl"
#include "src/gpu/cl/kernels/common/precise_math.cl"
#include "src/gpu/cl/kernels/common/typed_element.cl"
#include "src/gpu/cl/kernels/elementwise/ElementwiseArguments.h"

INLINE float decode_float(long element)
{
    return as_float((uint)element);
}

INLINE long4 encode_floats(float4 values)
{
    return convert_long4(as_int4(values));
}

INLINE float4 decode_floats(long4 elements)
{
    return as_float4(convert_int4(elements));
}

INLINE long get_type_max(int type)
{
    return type == type_s64   ? LONG_MAX
           : type == type_s32 ? INT_MAX
           : type == type_u32 ? (long)UINT_MAX
           : type == type_s16 ? SHRT_MAX
           : type == type_u16 ? USHRT_MAX
           : type == type_s8  ? CHAR_MAX
                              : UCHAR_MAX;
}

INLINE long get_type_min(int type)
{
    return type == type_u8 || type == type_u16 || type == type_u32 ? 0 : -get_type_max(type) - 1;
}

INLINE long saturate_to_type(long value, int type)
{
    return clamp(value, get_type_min(type), get_type_max(type));
}

/// Rounds towards zero and saturates, with 0 for NaN.
INLINE long truncate_to_type(float value, int type)
{
    const long integer_part = value >= 0x1p63f    ? LONG_MAX
                              : value <= -0x1p63f ? LONG_MIN
                              : isnan(value)      ? 0
                                                  : (long)value;
    return saturate_to_type(integer_part, type);
}

INLINE float fp16_to_float(ushort bits)
{
    return vload_half(0, (const private half *)&bits);
}

INLINE ushort float_to_fp16(float value)
{
    ushort bits;
    vstore_half_rte(value, 0, (private half *)&bits);
    return bits;
}

INLINE bool is_integer_type(int type)
{
    return type != type_f32 && type != type_f16;
}

/// A cast whose source or destination type is a float.
INLINE long cast_element(long x, int src_type, int dst_type)
{
    const float float_value = is_integer_type(src_type) ? (float)x
                              : src_type == type_f16    ? fp16_to_float(x)
                                                        : decode_float(x);
    return dst_type == type_f32    ? as_int(float_value)
           : dst_type == type_f16  ? float_to_fp16(float_value)
           : dst_type == type_bool ? float_value != 0.0f
                                   : truncate_to_type(float_value, dst_type);
}

INLINE long multiply_wrapping(long x, long y)
{
    return (ulong)x * (ulong)y;
}

INLINE long multiply_saturating(long x, long y)
{
    const long low  = multiply_wrapping(x, y);
    const long high = mul_hi(x, y);
    return high == (low < 0 ? -1 : 0) ? low : high < 0 ? LONG_MIN : LONG_MAX;
}

INLINE long integer_power(long base, ulong exponent, bool saturates)
{
    long result = 1;
    for (; exponent != 0; exponent /= 2)
    {
        const long factor = exponent % 2 != 0 ? base : 1;
        result = saturates ? multiply_saturating(result, factor) : multiply_wrapping(result, factor);
        base   = saturates ? multiply_saturating(base, base) : multiply_wrapping(base, base);
    }
    return result;
}

/// The base, the exponent or both are integers.
INLINE long mixed_power(const ElementwiseOp *op, long base, long exponent)
{
    const int type = op->output_type;
    if (type == type_f32)
    {
        // A long exponent may lose its last bit as a float, and with it the result's sign.
        const float4 magnitude = pow_precise(fabs(decode_float(base)), (float)exponent);
        return as_int(activate(op->activation, base < 0 && exponent % 2 != 0 ? -magnitude : magnitude).s0);
    }
    if (op->input_types[1] != type_f32)
    {
        // Only 1 and -1 have reciprocals that do not round to 0.
        return exponent < 0 && abs(base) != 1 ? 0 : integer_power(base, exponent, false);
    }
    const float float_value = decode_float(exponent);
    if (float_value >= 0.0f && float_value == floor(float_value))
    {
        return saturate_to_type(integer_power(base, (ulong)fmin(float_value, 0x1p32f), true), type);
    }
    return truncate_to_type(pow_precise((float)base, float_value).s0, type);
}

/// Division by 0 gives 0, and LONG_MIN / -1 wraps.
INLINE long divide_integers(int operation, long x, long y)
{
    if (y == 0 || y == -1)
    {
        return operation == operation_divide ? multiply_wrapping(x, y) : 0;
    }
    const long integer_part    = x / y;
    const long remainder_value = x - integer_part * y;
    if (operation == operation_divide)
    {
        return integer_part;
    }
    return operation == operation_modulo && remainder_value != 0 && (remainder_value < 0) != (y < 0)
               ? remainder_value + y
               : remainder_value;
}

/// The operations with long code, in a loop over the lanes so that the code occurs once.
INLINE long4 evaluate_per_lane(const ElementwiseOp *op, long4 x, long4 y)
{
#pragma unroll 1
    for (int lane = 0; lane < 4; ++lane)
    {
        const long result = op->operation == operation_power ? mixed_power(op, x.s0, y.s0)
                            : op->operation == operation_convert
                                ? cast_element(x.s0, op->input_types[0], op->output_type)
                                : divide_integers(op->operation, x.s0, y.s0);
        x                 = (long4)(x.s1, x.s2, x.s3, result);
        y                 = y.s1230;
    }
    return x;
}

INLINE long4 multiply_scaled(Division division, long4 x, long4 y)
{
    const long4 product = as_long4(as_ulong4(x) * as_ulong4(y));
    if (!division.is_by_255 && division.shift == 0)
    {
        return product;
    }
    const ulong4 magnitude = abs(product);
    const ulong4 biased =
        magnitude + (ulong)division.bias + (magnitude >> (ulong)division.shift & (ulong)division.parity);
    const long4 scaled = as_long4(division.is_by_255 ? biased / 255UL : biased >> (ulong)division.shift);
    return select(scaled, -scaled, product < 0L);
}

/// All bits are set in the lanes where the comparison is true.
INLINE long4 compare_elements(const ElementwiseOp *op, long4 x, long4 y)
{
    const bool  are_floats = op->input_types[0] == type_f32;
    const long4 is_equal   = are_floats ? convert_long4(decode_floats(x) == decode_floats(y)) : x == y;
    const long4 is_less    = are_floats ? convert_long4(decode_floats(x) < decode_floats(y)) : x < y;
    return op->operation == operation_equal       ? is_equal
           : op->operation == operation_not_equal ? ~is_equal
           : op->operation == operation_less      ? is_less
                                                  : is_less | is_equal;
}

INLINE long4 evaluate_int64(const ElementwiseOp *op, long4 x, long4 y, long4 z)
{
    switch (op->operation)
    {
        case operation_add:
            return as_long4(as_ulong4(x) + as_ulong4(y));
        case operation_subtract:
            return as_long4(as_ulong4(x) - as_ulong4(y));
        case operation_multiply:
            return multiply_scaled(op->division, x, y);
        case operation_squared_difference:
        {
            // The square of this bound saturates any output type.
            const long4 distance = min(as_long4(abs(x - y)), (long4)(1L << 16));
            return distance * distance;
        }
        case operation_minimum:
        case operation_and:
            return min(x, y);
        case operation_maximum:
        case operation_or:
            return max(x, y);
        case operation_bitwise_and:
            return x & y;
        case operation_bitwise_or:
            return x | y;
        case operation_bitwise_xor:
            return x ^ y;
        case operation_bitwise_not:
            return ~x;
        case operation_prelu:
            return select(x, as_long4(as_ulong4(x) * as_ulong4(y)), x < 0L);
        case operation_equal:
        case operation_not_equal:
        case operation_less:
        case operation_less_or_equal:
            return compare_elements(op, x, y);
        case operation_negate:
            return as_long4(-as_ulong4(x));
        case operation_absolute:
            return as_long4(abs(x));
        case operation_is_nan:
            return convert_long4(isnan(decode_floats(x)));
        case operation_not:
            return x == 0L;
        case operation_select:
            return select(z, y, x != 0L);
        default:
        {
            const bool keeps_value = op->operation == operation_convert &&
                                     is_integer_type(op->input_types[0]) && is_integer_type(op->output_type);
            return keeps_value ? x : evaluate_per_lane(op, x, y);
        }
    }
}

/// The caller must apply wrap_to_type() or store the result. That maps a comparison's mask to a BOOL's 1 or a
/// U8's 255.
INLINE long4 evaluate_elements(const ElementwiseOp *op, long4 x, long4 y, long4 z)
{
    const int   type   = op->output_type;
    const long4 result = evaluate_int64(op, x, y, z);
    return op->saturates && is_integer_type(type) && type != type_bool
               ? min(max(result, (long4)get_type_min(type)), (long4)get_type_max(type))
               : result;
}
