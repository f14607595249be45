#include "src/gpu/cl/kernels/convolution/depthwise_accumulator.cl"

/// For any window and multiplier. With a 1x1 window, a work-item reads only what it then writes.
kernel void depthwise_generic(DEPTHWISE_PARAMETERS)
{
    if (get_global_id(0) >= stencil.vec4_count)
    {
        return;
    }
    const Vec4Coord coord   = get_vec4_coord(&stencil, get_global_id(0));
    const TapRange  rows    = get_valid_taps(stencil.y, coord.y);
    const TapRange  columns = get_valid_taps(stencil.x, coord.x);

    const int4 channels = coord.channel + min((int4)(0, 1, 2, 3), (int4)(coord.length - 1));
    const int4 planes   = coord.image * stencil.input.image +
                          stencil.input.channel * (int4)(fast_divide(channels.s0, depthwise.multiplier),
                                                         fast_divide(channels.s1, depthwise.multiplier),
                                                         fast_divide(channels.s2, depthwise.multiplier),
                                                         fast_divide(channels.s3, depthwise.multiplier));
    const global Element *filters = ELEMENTS(Element, weights) + get_plane_offset(depthwise.weights, coord);
    const ZeroPoints      input_zero_points  = INPUT_ZERO_POINTS;
    const ZeroPoints      filter_zero_points = WEIGHT_ZERO_POINTS(coord.channel, coord.length);

    AccType4 accumulators =
        init_accumulators(IS_PRESENT(biases) ? ELEMENTS(Element, biases) + coord.channel : 0, coord.length);
    for (int row = rows.begin; row < rows.end; ++row)
    {
        // An accumulator per row keeps a large window accurate.
        AccType4 row_accumulators = 0;
        for (int column = columns.begin; column < columns.end; ++column)
        {
            const global Element *pixel =
                ELEMENTS(Element, input) + get_tap_offset(&stencil, coord, row, column);
            const float4 values = depthwise.multiplier.value == 1
                                      ? load4(pixel + planes.s0, stencil.input.channel, coord.length)
                                      : (float4)(load1(pixel, planes.s0), load1(pixel, planes.s1),
                                                 load1(pixel, planes.s2), load1(pixel, planes.s3));
            const float4 weight = load4(filters + get_pixel_offset(depthwise.weights, row, column),
                                        depthwise.weights.channel, coord.length);
            row_accumulators +=
                to_acc_type(values, input_zero_points) * to_acc_type(weight, filter_zero_points);
        }
        accumulators += row_accumulators;
    }
    APPLY_OUTPUT_STAGE(accumulators, stencil, depthwise, coord, output);
}
