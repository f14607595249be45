// The two passes of resizing an image: along a row, and then between rows.
#pragma once

#include "src/core/TensorDesc.h"

#include <cstdint>

namespace arm_compute::cpu
{
/// The input taps of each of `count` outputs of a row. The tables have `table_stride` entries per tap, a
/// multiple of 16, and all entries are valid.
struct RowTaps
{
    Index         count;
    Index         taps;
    Index         table_stride;
    std::int32_t *offsets;
    const float  *weights;
    /// The contribution of the constant border to each output.
    const float *constants;
    /// The number of adjacent outputs, 1 to 4, that are the channels of one pixel.
    Index outputs_per_pixel;
    /// The elements in an input row, or 0 if it has gaps.
    Index contiguous_length;

    /// Storage for one entry per offset, which prepare_taps() fills.
    std::int32_t *starts;
    /// Whether each output is a copy of one input, as in nearest-neighbour sampling.
    bool is_nearest = false;
};

/// Call after filling the tables and before resample_row() with the same `channels`.
void prepare_taps(RowTaps &taps, Index channels);

/// Each output is a pixel of `channels` contiguous elements. A single channel is vectorized across pixels.
void resample_row(const RowTaps &taps, Index channels, const float *src, float *dst);

/// dst = first_weight * first + second_weight * second. A null `second` is omitted; `first` may be `dst`.
void blend_rows(const float *first, float first_weight, const float *second, float second_weight, float *dst,
                Index count);
} // namespace arm_compute::cpu
