// Implicit im2col: GEMM packers for the image patches under a convolution's kernel. They materialize at most
// one tile.
#pragma once

#include "src/core/operators/Convolution.h"
#include "src/cpu/RowTile.h"
#include "src/cpu/operators/gemm/GemmDriver.h"

namespace arm_compute::cpu
{
struct Im2colGeometry
{
    TensorDesc         input;
    ops::SlidingWindow window;
    Index              groups        = 1;
    Index              kernel_height = 1;
    Index              kernel_width  = 1;
    Index              output_height = 1;
    Index              output_width  = 1;

    Index group_channels() const { return input.shape[channel_axis] / groups; }

    /// The geometry for the outputs of `row_tile`, relative to the columns that its input holds.
    Im2colGeometry crop_to(const RowTile &row_tile) const
    {
        Im2colGeometry tile          = *this;
        tile.input.shape[batch_axis] = row_tile.images.size();
        tile.input.shape[width_axis] -= row_tile.input.first_column;
        tile.input.strides[height_axis] = row_tile.input.row_stride;
        tile.window.y.pad_before -= row_tile.rows.first * window.y.stride;
        tile.window.x.pad_before -= row_tile.columns.first * window.x.stride - row_tile.input.first_column;
        tile.output_height = row_tile.rows.size();
        tile.output_width  = row_tile.columns.size();
        return tile;
    }
};

Im2colGeometry make_im2col_geometry(const ops::Convolution &attributes, TensorDescs operands);

/// Whether im2col is the identity.
bool is_pointwise(const Im2colGeometry &im2col);

/// Splits `axis` into [groups, extent / groups].
TensorDesc split_groups(const TensorDesc &operand, int axis, Index groups);

/// For NHWC: one LHS row per (group, image, pixel), with K ordered as (kernel row, kernel column, channel). A
/// segment is the channels of one tap or of a whole kernel row. It is read in place unless it overlaps the
/// padding or is not contiguous.
class Im2colLhsPacker final : public LhsPacker
{
public:
    /// `im2col.input` has the strides of `input`, which may be a ring buffer.
    Im2colLhsPacker(const Im2colGeometry &im2col, Index taps_per_segment, const ImageView &input)
        : _im2col(im2col), _taps_per_segment(taps_per_segment), _input(input)
    {
    }

    StridedRows locate(Index first_row, Index count, const KBlock &block, PerRow<const float *> *rows,
                       float *scratch) const override;

private:
    /// Copies `length` values of a kernel row, starting at channel `skipped` of the tap at `x`.
    void gather(const float *image_row, Index x, Index skipped, Index length, float *dst) const;

    const Im2colGeometry &_im2col;
    Index                 _taps_per_segment;
    ImageView             _input;
};

/// For NCHW: one RHS column per pixel, with K ordered as (channel, kernel row, kernel column). A batch entry
/// is an (image, group), or one output row of that.
class Im2colRhsPacker final : public RhsPacker
{
public:
    Im2colRhsPacker(const Im2colGeometry &im2col, bool has_batch_per_row, const float *data)
        : _im2col(im2col), _batches_per_plane(has_batch_per_row ? im2col.output_height : 1), _data(data)
    {
    }

    const void *get_panels(const RhsBlock &block, void *scratch) const override;

private:
    const Im2colGeometry &_im2col;
    Index                 _batches_per_plane;
    const float          *_data;
};
} // namespace arm_compute::cpu
