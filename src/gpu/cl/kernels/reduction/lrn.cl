// Local response normalization (LRN), with one work-item per vec4.
#include "src/gpu/cl/kernels/reduction/pool_window.cl"

/// The squares of the four channels from `first` on, and 0 for those out of range. `pixel` points at channel
/// 0.
INLINE float4 load_squares(const Stencil *stencil, const global Element *pixel, int first)
{
    const int4   requested = first + (int4)(0, 1, 2, 3);
    const int4   channels  = clamp(requested, (int4)0, (int4)(stencil->channels - 1));
    const float4 values    = unpack_bits(false, fetch4(false, pixel, 0, channels * stencil->input.channel));
    return select((float4)0.0f, values * values, channels == requested);
}

/// For each of the four channels from `channel` on, the sum of the squares of the channels within `radius`.
INLINE float4 sum_channel_squares(const Stencil *stencil, const global Element *pixel, int channel,
                                  int radius)
{
    KahanSum sum     = make_kahan_sum(0.0f);
    float4   current = load_squares(stencil, pixel, channel - radius);
    for (int shift = -radius; shift < radius; shift += 4)
    {
        // The shifts are summed in pairs, except for the last.
        const float4 next            = load_squares(stencil, pixel, channel + shift + 4);
        const float4 pair            = current + (float4)(current.s123, next.s0);
        const float4 shifted_by_two  = (float4)(current.s23, next.s01);
        const bool   has_four_shifts = shift + 4 <= radius;
        kahan_add(&sum, has_four_shifts ? pair + shifted_by_two + (float4)(current.s3, next.s012) : pair);
        current = has_four_shifts ? next : shifted_by_two;
    }
    return get_kahan_total(sum) + current;
}

/// exp2() amplifies a logarithm's error by its magnitude. Up to this bound it is about as accurate as OpenCL
/// requires of pow(), which is far slower.
#define MAX_FAST_LOGARITHM 8.0f

INLINE float4 fast_power(float4 base, float exponent)
{
    // The exponent of nearly every network.
    if (exponent == -0.75f && all(base > 0.0f))
    {
        const float4 inverse_root = rsqrt(base);
        return inverse_root * sqrt(inverse_root);
    }
    const float4 logarithm = exponent * log2(base);
    return all(fabs(logarithm) <= MAX_FAST_LOGARITHM) ? exp2(logarithm) : pow(base, (float4)exponent);
}

kernel void compute_lrn(const Stencil stencil, const LrnArguments p, TENSOR(input), TENSOR(output))
{
    if (get_global_id(0) >= stencil.vec4_count)
    {
        return;
    }
    const Vec4Coord       coord  = get_vec4_coord(&stencil, get_global_id(0));
    const global Element *centre = ELEMENTS(Element, input) + get_vec4_offset(stencil.input, coord);
    const float4          values = load4(centre, stencil.input.channel, coord.length);

    float4 squares;
    if (p.channel_radius > 0)
    {
        squares = sum_channel_squares(&stencil, centre - coord.channel * stencil.input.channel, coord.channel,
                                      p.channel_radius);
    }
    else
    {
        const WindowPartition window = {get_valid_taps(stencil.y, coord.y),
                                        get_valid_taps(stencil.x, coord.x), 1, 1};
        squares =
            pool_partition(&stencil, pooling_root_mean_square, 0.0f, ELEMENTS(Element, input), coord, window);
    }
    STORE_OUTPUT_VEC4(values * fast_power(p.kappa + p.scale * squares, -p.beta), stencil, coord, output);
}
