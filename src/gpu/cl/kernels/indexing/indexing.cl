// Gather and scatter kernels. check_indices runs first, and the others do nothing if it has found an error.
#include "src/gpu/cl/kernels/common/typed_element.cl"
#include "src/gpu/cl/kernels/elementwise/elementwise_loop.cl"
#include "src/gpu/cl/kernels/indexing/IndexArguments.h"

#define INDEX_ERROR ELEMENTS(IndexError, error)

/// The offset in the table of the element that the index tuple at `row` selects. Sets `*error` if an index is
/// out of range.
INLINE int resolve_indices(const IndexArguments *p, const global uchar *indices, int row, IndexError *error)
{
    int offset = 0;
#pragma unroll
    for (int axis = 0; axis < max_axes; ++axis)
    {
        if (axis < p->rank)
        {
            const long index  = load_integer(indices, p->index_type, row + axis * p->index_stride);
            const int  extent = p->extents[axis];
            if (index < (p->allows_negative_indices ? -extent : 0) || index >= extent)
            {
                const IndexError found = {extent, index >> 32, index};
                *error                 = found;
                return 0;
            }
            offset += (int)(index < 0 ? index + extent : index) * p->strides[axis];
        }
    }
    return offset;
}

/// One work-group checks all `count` index tuples.
kernel void check_indices(const IndexArguments p, const StridedAxes rows, const int count, TENSOR(indices),
                          TENSOR(error), TENSOR(counter))
{
    local int first_invalid_row;
    if (get_local_id(0) == 0)
    {
        first_invalid_row = INT_MAX;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    IndexError found = {-1, 0, 0};
    uint       row   = get_local_id(0);
    for (; row < count; row += get_local_size(0))
    {
        resolve_indices(&p, ELEMENTS(uchar, indices), compute_offset(&rows, row), &found);
        if (found.extent >= 0)
        {
            atomic_min(&first_invalid_row, (int)row);
            break;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (first_invalid_row == INT_MAX ? get_local_id(0) == 0 : first_invalid_row == row)
    {
        *INDEX_ERROR = found;
    }
    if (first_invalid_row == row)
    {
        atomic_inc(ELEMENTS(uint, counter));
    }
}

/// The loop's operands are the output, the table and the indices. The indices are constant along a run.
kernel void gather(const IndexArguments p, const ElementwiseLoop loop, TENSOR(table), TENSOR(indices),
                   TENSOR(gathered), TENSOR(error))
{
    ElementRun run;
    if (locate_run(&loop, &run) && INDEX_ERROR->extent < 0)
    {
        IndexError unused_error;
        const int  type        = get_raw_type(p.type);
        const int  table_index = resolve_indices(&p, ELEMENTS(uchar, indices), run.offsets[2], &unused_error);
        const long4 values     = load_integer4(ELEMENTS(uchar, table), type, run.offsets[1] + table_index,
                                               run.strides[1], run.length);
        store_integer4(ELEMENTS(uchar, gathered), type, run.offsets[0], run.strides[0], run.length, values);
    }
}

/// Copies a scatter's data input, passed as `gathered`, to its output.
kernel void copy_unless_error(const IndexArguments p, TENSOR(gathered), TENSOR(table), TENSOR(error))
{
    const int linear_index = get_global_id(0);
    if (get_global_id(0) < p.count && INDEX_ERROR->extent < 0)
    {
        copy_element(p.type, ELEMENTS(uchar, gathered), compute_offset(&p.gathered, linear_index),
                     ELEMENTS(uchar, table), compute_offset(&p.table, linear_index));
    }
}

/// Updates may collide, so a work-item applies all index tuples, in order, to one element of the slice.
kernel void scatter(const IndexArguments p, const int slice_size, const int reduction, TENSOR(gathered),
                    TENSOR(indices), TENSOR(table), TENSOR(error))
{
    if (get_global_id(0) >= slice_size || INDEX_ERROR->extent >= 0)
    {
        return;
    }
    for (uint linear_index = get_global_id(0); linear_index < p.count; linear_index += slice_size)
    {
        IndexError unused_error;
        const int  src_index = compute_offset(&p.gathered, linear_index);
        const int  dst_index = compute_offset(&p.table, linear_index) +
                               resolve_indices(&p, ELEMENTS(uchar, indices),
                                               compute_offset(&p.indices, linear_index), &unused_error);
        if (reduction == scatter_replace)
        {
            copy_element(p.type, ELEMENTS(uchar, gathered), src_index, ELEMENTS(uchar, table), dst_index);
        }
        else if (p.type == type_f32)
        {
            const float a = ELEMENTS(float, table)[dst_index];
            const float b = ELEMENTS(float, gathered)[src_index];
            ELEMENTS(float, table)
            [dst_index] = reduction == scatter_add                                     ? a + b
                          : reduction == scatter_multiply                              ? a * b
                          : isnan(a) || (reduction == scatter_minimum ? a < b : a > b) ? a
                                                                                       : b;
        }
        else
        {
            const long a = load_integer(ELEMENTS(uchar, table), p.type, dst_index);
            const long b = load_integer(ELEMENTS(uchar, gathered), p.type, src_index);
            store_integer(ELEMENTS(uchar, table), p.type, dst_index,
                          reduction == scatter_add        ? as_long(as_ulong(a) + as_ulong(b))
                          : reduction == scatter_multiply ? as_long(as_ulong(a) * as_ulong(b))
                          : reduction == scatter_minimum  ? min(a, b)
                                                          : max(a, b));
        }
    }
}
