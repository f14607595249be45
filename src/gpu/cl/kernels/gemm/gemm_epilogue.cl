// The GEMM output stage, four columns at a time.
#include "src/gpu/cl/kernels/gemm/GemmArguments.h"
#include "src/gpu/cl/kernels/gemm/accumulator.cl"

#define EPILOGUE_TENSORS TENSOR(addend), TENSOR(residual), TENSOR(output)

/// An output row's index, and its offset in each tensor.
typedef struct __attribute__((aligned(16)))
{
    int index;
    int addend;
    int residual;
    int output;
} OutputRow;

INLINE OutputRow locate_output_row(const EpilogueArguments *epilogue, int index)
{
    const OutputRow row = {index, compute_offset(&epilogue->addend.rows, index),
                           compute_offset(&epilogue->residual.rows, index),
                           compute_offset(&epilogue->output.rows, index)};
    return row;
}

/// Four columns of one row, of which `count` exist.
typedef struct
{
    OutputRow row;
    int       column;
    int       count;
    /// A compile-time constant. If true, the four columns are an aligned vector in each tensor.
    bool is_vector;
} OutputVec;

/// Lets the compiler see that a vector is aligned, so that it drops the check.
INLINE global Element *get_vec_address(OutputVec output_vec, global Element *tensor, int row,
                                       int column_stride)
{
    const size_t mask = 4 * storage_size - 1;
    return output_vec.is_vector ? (global Element *)((size_t)(tensor + (row + output_vec.column)) & ~mask)
                                : tensor + (row + output_vec.column * column_stride);
}

#define VEC_ADDRESS(output_vec, epilogue, name)                                 \
    get_vec_address(output_vec, ELEMENTS(Element, name), (output_vec).row.name, \
                    (epilogue)->name.column_stride)
#define VEC_STRIDE(output_vec, epilogue, name) ((output_vec).is_vector ? 1 : (epilogue)->name.column_stride)
#define LOAD_VEC(output_vec, epilogue, name) \
    load4(VEC_ADDRESS(output_vec, epilogue, name), VEC_STRIDE(output_vec, epilogue, name), (output_vec).count)

enum
{
    /// The maximum number of vectors whose addend loads a work-item has in flight.
    max_output_vecs = 4
};

/// Sets `addends` to addend + residual for each of `count` vectors. `count` is a compile-time constant. An
/// absent tensor contributes -0, the additive identity.
INLINE void load_addends(const EpilogueArguments *epilogue, const OutputVec *output_vecs, int count,
                         float4 *addends, TENSOR(addend), TENSOR(residual))
{
#ifndef STORAGE_INT8
#define FOR_EACH_OUTPUT_VEC \
    _Pragma("unroll") for (int index = 0; index < max_output_vecs; ++index) if (index < count)
    float4 residuals[max_output_vecs];
    FOR_EACH_OUTPUT_VEC
    {
        addends[index]   = -0.0f;
        residuals[index] = -0.0f;
    }
    if (IS_PRESENT(residual))
    {
        FOR_EACH_OUTPUT_VEC
        {
            residuals[index] = LOAD_VEC(output_vecs[index], epilogue, residual);
        }
    }
    if (IS_PRESENT(addend))
    {
        FOR_EACH_OUTPUT_VEC
        {
            addends[index] = epilogue->addend_scale * LOAD_VEC(output_vecs[index], epilogue, addend);
        }
    }
    FOR_EACH_OUTPUT_VEC
    {
        addends[index] += residuals[index];
    }
#endif
}

INLINE void apply_output_stage(const EpilogueArguments *epilogue, OutputVec output_vec, AccType4 accumulators,
                               float4 addends, TENSOR(output) OUTPUT_STAGE_PARAMETERS)
{
#ifdef STORAGE_INT8
    const int stride = epilogue->output.column_stride;
    store_quantized(accumulators, epilogue->activation, output_vec.row.addend + output_vec.column,
                    output_vec.count, ELEMENTS(uchar, output),
                    output_vec.row.output + output_vec.column * stride, stride OUTPUT_STAGE_ARGUMENTS);
#else
    STORE_OUTPUT(activate(epilogue->activation, epilogue->scale * accumulators + addends),
                 VEC_ADDRESS(output_vec, epilogue, output), VEC_STRIDE(output_vec, epilogue, output),
                 output_vec.row.index, output_vec.column, output_vec.count);
#endif
}

/// The index of the vec4 that contains `column` in the split-K workspace.
INLINE size_t get_partial_index(const GemmArguments *p, int split_index, int row, int column)
{
    return ((size_t)split_index * (p->batch_count * p->rows) + row) * ((p->columns + 3) / 4) + column / 4;
}
