// The elements of an ElementwiseLoop that one work-item processes.
#include "src/gpu/cl/kernels/common/common.cl"
#include "src/gpu/cl/kernels/elementwise/ElementwiseArguments.h"

typedef struct
{
    /// The offset of the first element in each operand.
    int offsets[max_loop_operands];
    int strides[max_loop_operands];
    int length;
} ElementRun;

/// As load4(), but an element that is broadcast along the run is loaded once.
INLINE float4 load_run(const global Element *src, int stride, int length)
{
    return stride == 0 ? (float4)load1(src, 0) : load4(src, stride, length);
}

#define LOAD_RUN(run, operand, name) \
    load_run(ELEMENTS(Element, name) + run.offsets[operand], run.strides[operand], run.length)
#define STORE_RUN(values, run, name) \
    store4(values, ELEMENTS(Element, name) + run.offsets[0], run.strides[0], run.length)

/// Returns false for a work-item that only pads the last work-group.
INLINE bool locate_run(const ElementwiseLoop *loop, ElementRun *run)
{
    if (get_global_id(0) >= loop->run_count)
    {
        return false;
    }
    int       linear_index = get_global_id(0);
    const int column       = loop->run_length * fast_divmod(&linear_index, loop->extents[0]);
    run->length            = min(loop->run_length, loop->row_length - column);
#pragma unroll
    for (int operand = 0; operand < max_loop_operands; ++operand)
    {
        run->strides[operand] = loop->strides[0][operand];
        run->offsets[operand] = column * run->strides[operand];
    }
#pragma unroll
    for (int axis = 1; axis < max_axes; ++axis)
    {
        if (axis >= loop->rank)
        {
            break;
        }
        const int position = fast_divmod(&linear_index, loop->extents[axis]);
#pragma unroll
        for (int operand = 0; operand < max_loop_operands; ++operand)
        {
            run->offsets[operand] += position * loop->strides[axis][operand];
        }
    }
    return true;
}
