// The exact transforms of Winograd F(4x4, 3x3) for int8. Each transformed value is a pair of int16 channels,
// and products are accumulated modulo 2^32.
#pragma once

#include "src/cpu/kernels/convolution/Winograd.h"

namespace arm_compute::cpu::winograd
{
/// The output transform loses six bits, so an accumulator must stay below 2^25, which holds for 9 * 227 int8
/// products.
constexpr Index max_integer_channels = 227;

/// Like transform_input(), on each element's unsigned value minus 128. Reads whole vectors of channel pairs.
void transform_input_int8(DataType type, const Square<const std::uint8_t *, points> &pixels, Index pair_count,
                          Points<KGroup> dst);

/// Like transform_weights(), on K groups of two int16 channels.
void transform_weights_int16(const Square<const void *, taps> &weights, Index count, int i,
                             Points<KGroup> dst);

/// The accumulators of output pixel (y, x) start at `data + y * row_stride + x * pixel_stride`.
struct TileAccumulators
{
    std::int32_t *data;
    Index         row_stride;
    Index         pixel_stride;
};

/// Writes whole vectors of `accumulators`, or adds to them if `accumulates`.
void transform_output_int32(Points<std::int32_t> products, Index channels,
                            const TileAccumulators &accumulators, bool accumulates);
} // namespace arm_compute::cpu::winograd
