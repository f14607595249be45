#pragma once

#include "src/cpu/operators/convolution/Im2col.h"
#include "src/cpu/operators/gemm/KGroupPackers.h"

namespace arm_compute::cpu
{
/// Im2col of an 8-bit image with any strides, in the order of Im2colLhsPacker.
class QuantizedIm2col final : public KGroupLhsPacker
{
public:
    /// `padding` is a value of the image's type.
    QuantizedIm2col(const Im2colGeometry &im2col, const void *data, std::int32_t padding);

private:
    /// A range of pixels of one output row, and their destination rows.
    struct PixelRange
    {
        const std::byte *image;
        Index            y;
        Range            columns;
        std::byte       *dst;
        Index            dst_stride;
    };

    void pack_values(Range rows, Range values, std::byte *dst, Index dst_stride) const override;
    /// Packs the range `values` of a segment: the contiguous taps that start at (ky, kx).
    void pack_segment(const PixelRange &pixel_range, Index ky, Index kx, Range values) const;
    void pad(Index rows, Index count, std::byte *dst, Index dst_stride) const;

    const Im2colGeometry     &_im2col;
    const std::byte          *_data;
    Index                     _taps_per_segment;
    std::array<std::byte, 64> _padding;
};
} // namespace arm_compute::cpu
