// The GEMM kernel fused with a depthwise convolution, which reads the GEMM's output tile from local memory.
#include "src/gpu/cl/kernels/common/stencil.cl"
#include "src/gpu/cl/kernels/convolution/ConvDepthwiseArguments.h"
#include "src/gpu/cl/kernels/gemm/gemm_mainloop.cl"

enum
{
    tile_vec4s = TILE_N / 4,
    /// In a work-group's copy of the depthwise weights, the two layers' biases follow the taps.
    first_bias_row = max_depthwise_size * max_depthwise_size,
    second_bias_row,
    weight_rows
};

/// Along one axis: a patch's first output, and the first input that it holds.
typedef struct
{
    int output;
    int input;
} PatchOrigin;

INLINE PatchOrigin extract_patch_origin(int *patch, const PatchAxis *axis)
{
    const int         output = fast_divmod(patch, axis->patches) * axis->outputs.value;
    const PatchOrigin origin = {output, max(get_input_position(axis->window, output, 0), 0)};
    return origin;
}

#define OPTIONAL(name) (IS_PRESENT(name) ? ELEMENTS(Element, name) : 0)

kernel __attribute__((reqd_work_group_size(group_size, 1, 1))) void conv_depthwise(
    const GemmArguments p, const LhsArguments lhs_args, const RhsArguments rhs_args,
    const PatchArguments depthwise, TENSOR(lhs), TENSOR(rhs), TENSOR(first_biases), TENSOR(filters),
    TENSOR(second_biases), TENSOR(output))
{
    local float scratch[SCRATCH_WORDS] __attribute__((aligned(128)));

    local float4 local_weights[weight_rows][tile_vec4s];

    int               image        = get_group_id(0);
    const int         first_column = TILE_N * fast_divmod(&image, p.column_tiles);
    const PatchOrigin origin_x     = extract_patch_origin(&image, &depthwise.x);
    const PatchOrigin origin_y     = extract_patch_origin(&image, &depthwise.y);
    const int         id           = get_local_id(0);

    const Phase phase = make_single_phase(&p);

    RhsLoader rhs = make_rhs_loader(&p, &rhs_args, ELEMENTS(Element, rhs), first_column, p.k_size);
    prefetch_rhs(&phase, &rhs_args, &rhs, 0, scratch);
    if (id < TILE_M)
    {
        int       y = id;
        const int x =
            min(origin_x.input + fast_divmod(&y, depthwise.x.inputs), depthwise.x.window.inputs - 1);
        y                        = min(origin_y.input + y, depthwise.y.window.inputs - 1);
        get_windows(scratch)[id] = compute_window(
            &lhs_args, (image * depthwise.y.window.inputs + y) * depthwise.x.window.inputs + x);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    LhsLoader lhs = make_lhs_loader(&lhs_args, ELEMENTS(Element, lhs), 0, p.k_size);
    prefetch_lhs(&phase, &lhs_args, &lhs, 0, scratch);

    // From here on a work-item owns four channels, and takes every `index_stride`th tap, row or pixel.
    const int vec4_index   = id % tile_vec4s;
    const int first_index  = id / tile_vec4s;
    const int index_stride = group_size / tile_vec4s;
    const int channel      = first_column + 4 * vec4_index;
    const int count        = p.columns - channel;
#pragma unroll 1
    for (int weight_row = first_index; weight_row < weight_rows && count > 0; weight_row += index_stride)
    {
        const int             row    = weight_row / max_depthwise_size;
        const int             column = weight_row % max_depthwise_size;
        const global Element *src =
            row < depthwise.y.window.taps && column < depthwise.x.window.taps
                ? ELEMENTS(Element, filters) + get_pixel_offset(depthwise.filters, row, column)
            : weight_row == first_bias_row  ? OPTIONAL(first_biases)
            : weight_row == second_bias_row ? OPTIONAL(second_biases)
                                            : 0;
        local_weights[weight_row][vec4_index] = src != 0 ? load4(src + channel, 1, count) : 0.0f;
    }

    Accumulators accumulators;
    run_mainloop(&phase, &lhs_args, &rhs_args, &lhs, &rhs, 0, scratch, &accumulators);
    spill_accumulators(&accumulators, get_register_block(id), 0, scratch);
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (int iteration = 0; iteration < (TILE_M + index_stride - 1) / index_stride; ++iteration)
    {
        const int row = first_index + iteration * index_stride;
        if (row < TILE_M && count > 0)
        {
            const float4 accumulator =
                reduce_k_slices(scratch, row, 4 * vec4_index) + local_weights[first_bias_row][vec4_index];
            ((local float4 *)get_spill_row(scratch, 0, row))[vec4_index] =
                activate(depthwise.first_activation, accumulator);
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);

#pragma unroll 1
    for (int pixel = first_index; pixel < depthwise.y.outputs.value * depthwise.x.outputs.value && count > 0;
         pixel += index_stride)
    {
        Vec4Coord coord = {image, channel, pixel, 0, count};
        coord.x         = origin_x.output + fast_divmod(&coord.y, depthwise.x.outputs);
        coord.y += origin_y.output;
        if (coord.y >= depthwise.y.window.outputs || coord.x >= depthwise.x.window.outputs)
        {
            continue;
        }
        float4 accumulator = local_weights[second_bias_row][vec4_index];
#pragma unroll 1
        for (int row = 0; row < depthwise.y.window.taps; ++row)
        {
            const int y = get_input_position(depthwise.y.window, coord.y, row);
#pragma unroll
            for (int column = 0; column < max_depthwise_size; ++column)
            {
                const int x = get_input_position(depthwise.x.window, coord.x, column);
                if (column < depthwise.x.window.taps && (uint)y < (uint)depthwise.y.window.inputs &&
                    (uint)x < (uint)depthwise.x.window.inputs)
                {
                    const int tile_row = (y - origin_y.input) * depthwise.x.inputs.value + x - origin_x.input;
                    accumulator += ((local float4 *)get_spill_row(scratch, 0, tile_row))[vec4_index] *
                                   local_weights[row * max_depthwise_size + column][vec4_index];
                }
            }
        }
        store4(activate(depthwise.second_activation, accumulator),
               ELEMENTS(Element, output) + get_vec4_offset(depthwise.output, coord), depthwise.output.channel,
               count);
    }
}
