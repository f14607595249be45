// The depthwise convolutions of common networks: a 3x3, 5x5 or 7x7 kernel, multiplier 1 and no vertical
// dilation. A work-item computes a vertical tile of vec4s, whose windows share most of their rows. It
// processes the windows a column at a time, with all of the column's loads in flight at once.
//
// STRIDE is the vertical stride.
#include "src/gpu/cl/kernels/convolution/depthwise_accumulator.cl"

#define MAX_KERNEL_SIZE 7
/// The column loop is unrolled for this kernel size, which shortens small layers. A larger one would take too
/// many registers.
#define UNROLLED_SIZE 3
/// The number of input rows that a tile reads.
#define INPUT_ROWS(size) ((depthwise_tile_height - 1) * STRIDE + (size))

/// A work-item's start in each input. `biases` may be null.
typedef struct
{
    Vec4Coord             coord;
    Planes                input;
    Planes                weights;
    const global Element *biases;
    ZeroPoints            input_zero_points;
    ZeroPoints            filter_zero_points;
} DepthwiseTile;

/// Accumulates one column of the windows. `size` and `is_vector` are compile-time constants. The loop bounds
/// do not use them, as some compilers unroll before they inline, and Clang then cannot unroll a loop that has
/// a break.
INLINE void accumulate_column(int size, bool is_vector, const Stencil *stencil,
                              const DepthwiseArguments *depthwise, const DepthwiseTile *tile, int column,
                              AccType4 accumulators[depthwise_tile_height])
{
    // A position in the padding before the input wraps to one far past it.
    const uint x   = get_input_position(stencil->x, tile->coord.x, column);
    const uint top = get_input_position(stencil->y, tile->coord.y, 0);
    bool       is_read[INPUT_ROWS(MAX_KERNEL_SIZE)];
    uint4      pixels[INPUT_ROWS(MAX_KERNEL_SIZE)];
#pragma unroll
    for (int row = 0; row < INPUT_ROWS(MAX_KERNEL_SIZE); ++row)
    {
        is_read[row] = row < INPUT_ROWS(size) && x < stencil->x.inputs && top + row < stencil->y.inputs;
        pixels[row] =
            is_read[row] ? fetch_pixel(is_vector, tile->input, get_pixel_offset(stencil->input, top + row, x))
                         : 0;
    }
    AccType4 values[INPUT_ROWS(MAX_KERNEL_SIZE)];
#pragma unroll
    for (int row = 0; row < INPUT_ROWS(MAX_KERNEL_SIZE); ++row)
    {
        // Zero bits are the value 0 as a float, but not as a quantized value.
        const bool needs_conversion = is_read[row] || storage_type != type_u8;
        values[row] =
            needs_conversion ? to_acc_type(unpack_bits(is_vector, pixels[row]), tile->input_zero_points) : 0;
    }
#pragma unroll
    for (int row = 0; row < MAX_KERNEL_SIZE; ++row)
    {
        if (row >= size)
        {
            continue;
        }
        const uint4 bits =
            fetch_pixel(is_vector, tile->weights, get_pixel_offset(depthwise->weights, row, column));
        const AccType4 weight = to_acc_type(unpack_bits(is_vector, bits), tile->filter_zero_points);
#pragma unroll
        for (int output_row = 0; output_row < depthwise_tile_height; ++output_row)
        {
            accumulators[output_row] += values[output_row * STRIDE + row] * weight;
        }
    }
}

INLINE void convolve_tile(int size, bool is_vector, const Stencil *stencil,
                          const DepthwiseArguments *depthwise, DepthwiseTile tile,
                          TENSOR(output) OUTPUT_STAGE_PARAMETERS)
{
    const Vec4Coord coord = tile.coord;
    const AccType4  bias  = init_accumulators(tile.biases, coord.length);
    AccType4        accumulators[depthwise_tile_height];
#pragma unroll
    for (int output_row = 0; output_row < depthwise_tile_height; ++output_row)
    {
        accumulators[output_row] = bias;
    }

    if (size == UNROLLED_SIZE)
    {
#pragma unroll
        for (int column = 0; column < UNROLLED_SIZE; ++column)
        {
            accumulate_column(size, is_vector, stencil, depthwise, &tile, column, accumulators);
        }
    }
    else
    {
#pragma unroll 1
        for (int column = 0; column < size; ++column)
        {
            accumulate_column(size, is_vector, stencil, depthwise, &tile, column, accumulators);
        }
    }

#pragma unroll
    for (int output_row = 0; output_row < depthwise_tile_height; ++output_row)
    {
        if (output_row < stencil->y.outputs - coord.y)
        {
            Vec4Coord row_coord = coord;
            row_coord.y += output_row;
            APPLY_OUTPUT_STAGE(accumulators[output_row], *stencil, *depthwise, row_coord, output);
        }
    }
}

/// Selects vector or scalar loads once, so that no branch separates the loads.
INLINE void dispatch_tile(int size, const Stencil *stencil, const DepthwiseArguments *depthwise,
                          TENSOR(input), TENSOR(weights), TENSOR(biases),
                          TENSOR(output) OUTPUT_STAGE_PARAMETERS)
{
    if (get_global_id(0) >= stencil->vec4_count)
    {
        return;
    }
    Vec4Coord coord = get_vec4_coord(stencil, get_global_id(0));
    coord.y *= depthwise_tile_height;
    const DepthwiseTile tile = {coord,
                                get_planes(ELEMENTS(Element, input), stencil->input, coord),
                                get_planes(ELEMENTS(Element, weights), depthwise->weights, coord),
                                IS_PRESENT(biases) ? ELEMENTS(Element, biases) + coord.channel : 0,
                                INPUT_ZERO_POINTS,
                                WEIGHT_ZERO_POINTS(coord.channel, coord.length)};
    if (tile.input.has_vectors && tile.weights.has_vectors)
    {
        convolve_tile(size, true, stencil, depthwise, tile, PASS(output) OUTPUT_STAGE_ARGUMENTS);
    }
    else
    {
        convolve_tile(size, false, stencil, depthwise, tile, PASS(output) OUTPUT_STAGE_ARGUMENTS);
    }
}

#define DEPTHWISE_ARGUMENTS \
    &stencil, &depthwise, PASS(input), PASS(weights), PASS(biases), PASS(output) OUTPUT_STAGE_ARGUMENTS

kernel void depthwise_tiled_3x3(DEPTHWISE_PARAMETERS)
{
    dispatch_tile(3, DEPTHWISE_ARGUMENTS);
}

kernel void depthwise_tiled_5x5(DEPTHWISE_PARAMETERS)
{
    dispatch_tile(5, DEPTHWISE_ARGUMENTS);
}

kernel void depthwise_tiled_7x7(DEPTHWISE_PARAMETERS)
{
    dispatch_tile(7, DEPTHWISE_ARGUMENTS);
}
