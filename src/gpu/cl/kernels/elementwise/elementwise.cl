// A work-item reads its elements before it writes them and touches no others, so any input may alias the
// output.
#include "src/gpu/cl/kernels/elementwise/elementwise_loop.cl"
#include "src/gpu/cl/kernels/elementwise/float_ops.cl"
#include "src/gpu/cl/kernels/elementwise/typed_ops.cl"
#include "src/gpu/cl/kernels/quantized/requantize.cl"

kernel void elementwise_float(const ElementwiseLoop loop, const ElementwiseOp op, TENSOR(input0),
                              TENSOR(input1), TENSOR(output))
{
    ElementRun run;
    if (locate_run(&loop, &run))
    {
        const float4 x = LOAD_RUN(run, 1, input0);
        const float4 y = IS_PRESENT(input1) ? LOAD_RUN(run, 2, input1) : 0.0f;
        STORE_RUN(activate(op.activation, evaluate_floats(&op, x, y)), run, output);
    }
}

INLINE float4 load_as_float4(int type, const global uchar *elements, int offset, int stride, int length)
{
    return type == type_f32   ? load4_as(type_f32, (const global float *)elements + offset, stride, length)
           : type == type_f16 ? load4_as(type_f16, (const global half *)elements + offset, stride, length)
                              : convert_float4(load_integers(type, elements, offset, stride, length));
}

/// Vectorized casts between F32 or F16 on one side, and F32, F16, S32, S8 or U8 on the other.
kernel void cast_float(const ElementwiseLoop loop, const int operation, const int src_type,
                       const int dst_type, TENSOR(input), TENSOR(output))
{
    ElementRun run;
    if (!locate_run(&loop, &run))
    {
        return;
    }
    const float4 x =
        load_as_float4(src_type, ELEMENTS(uchar, input), run.offsets[1], run.strides[1], run.length);
    if (dst_type == type_f32)
    {
        store4_as(type_f32, x, ELEMENTS(float, output) + run.offsets[0], run.strides[0], run.length);
    }
    else if (dst_type == type_f16)
    {
        store4_as(type_f16, operation == operation_convert_finite ? saturate_to_half_range(x) : x,
                  ELEMENTS(half, output) + run.offsets[0], run.strides[0], run.length);
    }
    else
    {
        const int4 integers = (int4)(truncate_to_type(x.s0, type_s32), truncate_to_type(x.s1, type_s32),
                                     truncate_to_type(x.s2, type_s32), truncate_to_type(x.s3, type_s32));
        store_integers(dst_type, integers, ELEMENTS(uchar, output), run.offsets[0], run.strides[0],
                       run.length);
    }
}

#define LOAD_INPUT(input, name)                                                                             \
    (IS_PRESENT(name) ? load_integer4(ELEMENTS(uchar, name), op.input_types[input], run.offsets[input + 1], \
                                      run.strides[input + 1], run.length)                                   \
                      : (long4)0)

/// For any data types.
kernel void elementwise_typed(const ElementwiseLoop loop, const ElementwiseOp op, TENSOR(input0),
                              TENSOR(input1), TENSOR(input2), TENSOR(output))
{
    ElementRun run;
    if (locate_run(&loop, &run))
    {
        const long4 result =
            evaluate_elements(&op, LOAD_INPUT(0, input0), LOAD_INPUT(1, input1), LOAD_INPUT(2, input2));
        store_integer4(ELEMENTS(uchar, output), op.output_type, run.offsets[0], run.strides[0], run.length,
                       result);
    }
}
