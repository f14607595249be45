// Lets a kernel be the root of a fused group. The kernel ends its parameters with FUSION_PARAMETERS, and
// passes its results to STORE_OUTPUT(). Without fusion, that stores them. With fusion, the generator defines
// the parameter and argument lists before the program's text, and run_fused_epilogue() after it, from the
// functions below.
#include "src/gpu/cl/kernels/elementwise/float_ops.cl"
#include "src/gpu/cl/kernels/elementwise/typed_ops.cl"
#include "src/gpu/cl/kernels/fusion/FusionArguments.h"

#ifndef FUSION_PARAMETERS
#define FUSION_PARAMETERS
#define FUSION_ARGUMENTS
#define STORE_OUTPUT(values, dst, stride, row, column, count) store4(values, dst, stride, count)
#else
#define STORE_OUTPUT(values, dst, stride, row, column, count) \
    run_fused_epilogue(values, row, column, count FUSION_ARGUMENTS)

#define FUSION_TENSOR(name) const EpilogueStrides name##_strides, TENSOR(name)
#define PASS_FUSION_TENSOR(name) name##_strides, PASS(name)

/// `count` is the number of valid columns from `column` on.
INLINE void run_fused_epilogue(float4 root_result, int row, int column, int count FUSION_PARAMETERS);

typedef struct
{
    int rows[max_row_axes];
    int column;
    int count;
    /// Whether the rows span more than one axis, which is rare.
    bool has_more_axes;
} OutputPosition;

INLINE OutputPosition get_output_position(RowAxes axes, int row, int column, int count)
{
    // With at most one axis, `row` is the coordinate along it.
    OutputPosition position = {{row}, column, count, axes.rank > 1};
    if (position.has_more_axes)
    {
#pragma unroll
        for (int axis = 0; axis < max_row_axes; ++axis)
        {
            // Clang cannot unroll the loop if this is a break.
            if (axis < axes.rank)
            {
                position.rows[axis] = fast_divmod(&row, axes.extents[axis]);
            }
        }
    }
    return position;
}

INLINE int get_position_offset(OutputPosition position, EpilogueStrides strides)
{
    int offset = position.column * strides.column_stride + position.rows[0] * strides.row_strides[0];
    if (position.has_more_axes)
    {
#pragma unroll
        for (int axis = 1; axis < max_row_axes; ++axis)
        {
            offset += position.rows[axis] * strides.row_strides[axis];
        }
    }
    return offset;
}

/// The number of lanes to store. An element of a broadcast output is stored only from the first position that
/// maps to it.
INLINE int count_stored_lanes(OutputPosition position, EpilogueStrides strides)
{
    int repeats = (strides.column_stride == 0 ? position.column : 0) |
                  (strides.row_strides[0] == 0 ? position.rows[0] : 0);
    if (position.has_more_axes)
    {
#pragma unroll
        for (int axis = 1; axis < max_row_axes; ++axis)
        {
            repeats |= strides.row_strides[axis] == 0 ? position.rows[axis] : 0;
        }
    }
    return repeats != 0 ? 0 : strides.column_stride == 0 ? 1 : position.count;
}

/// The address of lane 0 in a type_f32 or type_f16 tensor.
INLINE global void *get_float_address(int type, OutputPosition position, FUSION_TENSOR(tensor))
{
    return ELEMENTS(uchar, tensor) +
           (long)get_position_offset(position, tensor_strides) * (long)get_type_size(type);
}

INLINE float4 load_floats(int type, OutputPosition position, FUSION_TENSOR(src))
{
    const global void *address = get_float_address(type, position, PASS_FUSION_TENSOR(src));
    return src_strides.column_stride == 0
               ? (float4)load_as(type, address, 0)
               : load4_as(type, address, src_strides.column_stride, position.count);
}

INLINE void store_floats(int type, float4 values, OutputPosition position, FUSION_TENSOR(dst))
{
    const int count = count_stored_lanes(position, dst_strides);
    if (count > 0)
    {
        store4_as(type, values, get_float_address(type, position, PASS_FUSION_TENSOR(dst)),
                  dst_strides.column_stride, count);
    }
}

INLINE float4 round_to_fp16(float4 values)
{
    ushort4 bits;
    vstorea_half4_rte(values, 0, (private half *)&bits);
    return vloada_half4(0, (const private half *)&bits);
}

// Other types are represented as in typed_ops.cl.

INLINE long4 load_elements(int type, OutputPosition position, FUSION_TENSOR(src))
{
    return load_integer4(ELEMENTS(uchar, src), type, get_position_offset(position, src_strides),
                         src_strides.column_stride, position.count);
}

INLINE void store_elements(int type, long4 values, OutputPosition position, FUSION_TENSOR(dst))
{
    store_integer4(ELEMENTS(uchar, dst), type, get_position_offset(position, dst_strides),
                   dst_strides.column_stride, count_stored_lanes(position, dst_strides), values);
}

INLINE long4 apply_typed_op(ElementwiseOp op, long4 x, long4 y, long4 z)
{
    return wrap_to_type(evaluate_elements(&op, x, y, z), op.output_type);
}

INLINE float4 apply_float_op(ElementwiseOp op, float4 x, float4 y)
{
    return activate(op.activation, evaluate_floats(&op, x, y));
}
#endif
