// Types for computing a rectangle of an image. If each operator's output pixel depends only on a small window
// of its input, a group of operators can run depth-first, one row tile at a time.
#pragma once

#include "src/runtime/Operator.h"

namespace arm_compute::cpu
{
/// A batch of F32 images, or a ring buffer that holds a few rows of a column range of one image.
struct ImageView
{
    ImageView() = default;
    ImageView(View view, const TensorDesc &images)
        : data(view.as<float>()), image_stride(images.strides[batch_axis]),
          row_stride(images.strides[height_axis]), pixel_stride(images.strides[width_axis])
    {
    }

    /// The offset of row `y`, at `first_column`, in elements.
    Index get_row_offset(Index y) const
    {
        return (ring_rows > 0 ? (y - first_row) % ring_rows : y) * row_stride;
    }

    float *at(Index image, Index y, Index x) const
    {
        return data + image * image_stride + get_row_offset(y) + (x - first_column) * pixel_stride;
    }

    /// The number of rows from `y` until the ring buffer wraps.
    Index count_rows_until_wrap(Index y) const
    {
        return ring_rows > 0 ? ring_rows - (y - first_row) % ring_rows : max_extent;
    }

    /// Null for an absent optional operand.
    float *data         = nullptr;
    Index  image_stride = 0;
    Index  row_stride   = 0;
    Index  pixel_stride = 0;

    // A ring buffer has `ring_rows` rows and stores `first_row` at its start. Earlier rows are never
    // accessed.
    Index ring_rows    = 0;
    Index first_row    = 0;
    Index first_column = 0;
};

/// A rectangle of the output in a range of images, with views of the image operands.
struct RowTile
{
    Range images;
    Range rows;
    Range columns;

    ImageView input;
    /// A residual, or an elementwise operator's second input.
    ImageView second_input;
    ImageView output;
};

/// Copies a row tile of one image from any strides to NHWC.
void copy_to_nhwc(const RowTile &row_tile, Index channels, Index input_channel_stride);

/// Copies a row tile of one image from NHWC to any strides.
void copy_from_nhwc(const RowTile &row_tile, Index channels, Index output_channel_stride);
} // namespace arm_compute::cpu
