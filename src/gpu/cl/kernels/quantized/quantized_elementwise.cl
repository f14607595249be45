// The quantized elementwise kernels. A work-item reads its run before it writes it and touches no other, so
// any input may alias the output.
#include "src/gpu/cl/kernels/common/typed_element.cl"
#include "src/gpu/cl/kernels/elementwise/elementwise_loop.cl"
#include "src/gpu/cl/kernels/quantized/requantize.cl"

/// As load_run().
INLINE int4 load_integer_run(int type, const global uchar *elements, int offset, int stride, int length)
{
    return stride == 0 ? load_integers(type, elements, offset, 0, 1).s0000
                       : load_integers(type, elements, offset, stride, length);
}

/// An absent operand loads as 0.
#define LOAD_INTEGERS(run, types, operand, name)                                                            \
    (IS_PRESENT(name) ? load_integer_run(types.types[operand], ELEMENTS(uchar, name), run.offsets[operand], \
                                         run.strides[operand], run.length)                                  \
                      : 0)
#define STORE_INTEGERS(values, run, types, name) \
    store_integers(types.types[0], values, ELEMENTS(uchar, name), run.offsets[0], run.strides[0], run.length)

/// An upper bound on the relative error of a division.
#define DIVISION_TOLERANCE 0x1p-20f

/// Rounds x / y to the nearest integer. The precise division runs only where the fast one is too close to a
/// tie.
INLINE int4 divide_and_round(float4 x, float4 y)
{
    const float4 estimate = x / y;
    const float4 rounded  = rint(estimate);
    if (all(fabs(estimate - rounded) < 0.5f - fabs(estimate) * DIVISION_TOLERANCE))
    {
        return convert_int4(rounded);
    }
    return round_to_int(divide_rounded(x, y));
}

kernel void quantize(const ElementwiseLoop loop, const OperandTypes types, TENSOR(input), TENSOR(scales),
                     TENSOR(zero_points), TENSOR(output))
{
    ElementRun run;
    if (locate_run(&loop, &run))
    {
        const float4 x          = LOAD_RUN(run, 1, input);
        const int4   zero_point = LOAD_INTEGERS(run, types, 3, zero_points);
        STORE_INTEGERS(add_wrapping(divide_and_round(x, LOAD_RUN(run, 2, scales)), zero_point), run, types,
                       output);
    }
}

kernel void dequantize(const ElementwiseLoop loop, const OperandTypes types, TENSOR(input), TENSOR(scales),
                       TENSOR(zero_points), TENSOR(output))
{
    ElementRun run;
    if (locate_run(&loop, &run))
    {
        const int4 centered =
            subtract_wrapping(LOAD_INTEGERS(run, types, 1, input), LOAD_INTEGERS(run, types, 3, zero_points));
        STORE_RUN(convert_float4(centered) * LOAD_RUN(run, 2, scales), run, output);
    }
}

kernel void lookup_table(const ElementwiseLoop loop, const OperandTypes types, TENSOR(input), TENSOR(output),
                         TENSOR(table))
{
    ElementRun run;
    if (locate_run(&loop, &run))
    {
        const global uchar *entries = ELEMENTS(uchar, table);
        const int4          indices =
            load_integers(type_u8, ELEMENTS(uchar, input), run.offsets[1], run.strides[1], run.length);
        store_integers(
            type_u8,
            (int4)(entries[indices.s0], entries[indices.s1], entries[indices.s2], entries[indices.s3]),
            ELEMENTS(uchar, output), run.offsets[0], run.strides[0], run.length);
    }
}

INLINE int4 apply_binary_op(const ArithmeticArguments *arithmetic, int4 x, int4 y)
{
#pragma OPENCL FP_CONTRACT OFF
    const float4 a       = convert_float4(x) * arithmetic->multipliers[0];
    const float4 b       = convert_float4(y) * arithmetic->multipliers[1];
    const float4 product = convert_float4(x * y) * arithmetic->multipliers[1];
    const float4 d       = convert_float4(x) + convert_float4(y) * arithmetic->multipliers[0];
    const int    formula = arithmetic->formula;
    return apply_rounding(arithmetic->rounding, formula == formula_sum       ? a + b
                                                : formula == formula_product ? product
                                                : formula == formula_squared_sum
                                                    ? d * d * arithmetic->multipliers[1]
                                                : formula == formula_minimum ? fmin(a, b)
                                                : formula == formula_maximum ? fmax(a, b)
                                                                             : select(a, product, x < 0));
}

#define LOAD_INT16(run, operand, name)                                                                      \
    convert_int4(load_integer4(ELEMENTS(uchar, name), type_s16, run.offsets[operand], run.strides[operand], \
                               run.length))

kernel void binary_quantized(const ElementwiseLoop loop, const OperandTypes types, TENSOR(lhs), TENSOR(rhs),
                             TENSOR(output), const ArithmeticArguments      a)
{
    ElementRun run;
    if (!locate_run(&loop, &run))
    {
        return;
    }
    if (types.types[0] == type_s16)
    {
        const short4 result =
            convert_short4_sat(apply_binary_op(&a, LOAD_INT16(run, 1, lhs), LOAD_INT16(run, 2, rhs)));
        store_integer4(ELEMENTS(uchar, output), type_s16, run.offsets[0], run.strides[0], run.length,
                       convert_long4(result));
        return;
    }
    const int4 x = LOAD_INTEGERS(run, types, 1, lhs) - a.zero_points[0];
    const int4 y = LOAD_INTEGERS(run, types, 2, rhs) - a.zero_points[1];
    STORE_INTEGERS(apply_binary_op(&a, x, y), run, types, output);
}

/// ops::OutputStage::Method::FixedPoint, with only the product in 64 bits.
INLINE int4 requantize_fixed_point(int4 x, int4 multipliers, int4 shifts, int offset)
{
    const int4 left_shift      = max(-shifts, (int4)0);
    const int4 shifted         = as_int4(as_uint4(x) << as_uint4(left_shift));
    const int4 saturated_input = select((x >> 31) ^ INT_MAX, shifted, (shifted >> left_shift) == x);

    // Only INT_MIN * INT_MIN overflows. It wraps to INT_MIN, which no other product gives.
    const long4 product   = convert_long4(saturated_input) * convert_long4(multipliers);
    const int4  high_bits = as_int4(convert_uint4(as_ulong4(product + (1 << 30)) >> 31));
    const int4  high      = select(high_bits, (int4)INT_MAX, high_bits == INT_MIN);

    const uint4 right_shift = as_uint4(max(shifts, (int4)0));
    const int4  magnitude   = as_int4((abs(high) + (((uint4)1 << right_shift) >> 1)) >> right_shift);
    return add_sat(select(magnitude, -magnitude, high < 0), (int4)offset);
}

INLINE int4 apply_output_stage(const OutputStageArguments *stage, int4 x, int4 multipliers, int4 shifts)
{
    const Rounding rounding = stage->rounding;
    switch (stage->method)
    {
        case stage_integer:
            return clamp_to_range(
                rounding,
                as_int4(as_uint4(add_wrapping(x, rounding.zero_point)) * as_uint4(multipliers)) >> shifts);
        case stage_fixed_point:
            return clamp_to_range(rounding,
                                  requantize_fixed_point(x, multipliers, shifts, rounding.zero_point));
        default:
            return apply_rounding(rounding, convert_float4(x) * stage->float_multiplier);
    }
}

kernel void requantize(const ElementwiseLoop loop, const OperandTypes types, TENSOR(input), TENSOR(biases),
                       TENSOR(multipliers), TENSOR(shifts), TENSOR(output), const OutputStageArguments stage)
{
    ElementRun run;
    if (locate_run(&loop, &run))
    {
        const int4 x =
            add_wrapping(LOAD_INTEGERS(run, types, 1, input), LOAD_INTEGERS(run, types, 2, biases));
        STORE_INTEGERS(apply_output_stage(&stage, x, LOAD_INTEGERS(run, types, 3, multipliers),
                                          LOAD_INTEGERS(run, types, 4, shifts)),
                       run, types, output);
    }
}
