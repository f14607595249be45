// The strided copy kernel behind transposition, concatenation, packing and padding.
#pragma once

#include "src/core/TensorDesc.h"

#include <cstddef>

namespace arm_compute::cpu
{
/// Row and column strides, in elements.
struct BlockStrides
{
    Index row;
    Index column;
};

/// Copies a rectangle of elements of 1, 2, 4 or 8 bytes. It is fastest where the destination's rows are
/// contiguous, and either the source's rows or its columns are.
void copy_block(Index element_size, Index rows, Index columns, const void *src, BlockStrides src_strides,
                void *dst, BlockStrides dst_strides);

/// One channel of an image.
struct Plane
{
    const float *data;
    Index        height;
    Index        width;
    BlockStrides strides;
};

/// The indices `begin + n * stride` for n in [0, count).
struct StridedRange
{
    Index begin;
    Index stride;
    Index count;
};

/// Copies the pixels `ys` by `xs` of `plane` to rows that are `dst_stride` apart. Destinations of
/// out-of-bounds pixels are not written, so the caller fills in the padding first.
void sample_plane(const Plane &plane, StridedRange ys, StridedRange xs, float *dst, Index dst_stride);
} // namespace arm_compute::cpu
