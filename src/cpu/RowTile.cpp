#include "src/cpu/RowTile.h"

#include "src/cpu/kernels/layout/Copy.h"

namespace arm_compute::cpu
{
namespace
{
/// Calls `copy(src, dst, pixel_count)`, merging rows that are contiguous.
template <typename Copy>
void for_each_run(const RowTile &row_tile, const Copy &copy)
{
    const auto rows_in_run = [&](const ImageView &pixels, Index y)
    {
        return pixels.row_stride == row_tile.columns.size() * pixels.pixel_stride
                   ? pixels.count_rows_until_wrap(y)
                   : 1;
    };
    for (Index y = row_tile.rows.first, rows = 0; y < row_tile.rows.last && row_tile.columns.size() > 0;
         y += rows)
    {
        rows = std::min(
            {row_tile.rows.last - y, rows_in_run(row_tile.input, y), rows_in_run(row_tile.output, y)});
        copy(row_tile.input.at(row_tile.images.first, y, row_tile.columns.first),
             row_tile.output.at(row_tile.images.first, y, row_tile.columns.first),
             rows * row_tile.columns.size());
    }
}
} // namespace

void copy_to_nhwc(const RowTile &row_tile, Index channels, Index input_channel_stride)
{
    for_each_run(row_tile,
                 [&](const float *src, float *dst, Index pixels)
                 {
                     copy_block(sizeof(float), pixels, channels, src,
                                {row_tile.input.pixel_stride, input_channel_stride}, dst,
                                {row_tile.output.pixel_stride, 1});
                 });
}

void copy_from_nhwc(const RowTile &row_tile, Index channels, Index output_channel_stride)
{
    for_each_run(row_tile,
                 [&](const float *src, float *dst, Index pixels)
                 {
                     copy_block(sizeof(float), channels, pixels, src, {1, row_tile.input.pixel_stride}, dst,
                                {output_channel_stride, row_tile.output.pixel_stride});
                 });
}
} // namespace arm_compute::cpu
