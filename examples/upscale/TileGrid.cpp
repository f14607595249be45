#include "examples/upscale/TileGrid.h"

#include <algorithm>

namespace examples
{
namespace
{
/// Tile lengths along one axis. Each is congruent to `length` modulo the alignment, so the last tile can both
/// start at an aligned origin and end with the image.
class AxisTiler
{
public:
    AxisTiler(int length, const TileConstraints &constraints)
        : _length(length), _alignment(constraints.alignment), _halo(constraints.halo)
    {
    }

    int get_min_tile_length() const
    {
        return std::min(_length, 2 * _halo + _alignment + _length % _alignment);
    }

    /// The shortest tile length that needs no more tiles than the longest one up to `max_tile_length` does.
    int balance_tile_length(int max_tile_length) const
    {
        const int tile_length = max_tile_length >= _length
                                    ? _length
                                    : max_tile_length - (max_tile_length - _length % _alignment) % _alignment;
        const int slack_per_tile =
            (get_stride(tile_length) * (count_tiles(tile_length) - 1) + tile_length - _length) /
            count_tiles(tile_length);
        return tile_length - slack_per_tile / _alignment * _alignment;
    }

    int count_tiles(int tile_length) const
    {
        return tile_length == _length ? 1 : 2 + (_length - tile_length - 1) / get_stride(tile_length);
    }

    TileAxis make_axis(int tile_length) const
    {
        TileAxis  axis{tile_length, {}};
        const int tile_count = count_tiles(tile_length);
        const int stride     = get_stride(tile_length);
        for (int index = 0; index < tile_count; ++index)
        {
            axis.spans.push_back({std::min(index * stride, _length - tile_length),
                                  index == 0 ? 0 : index * stride + _halo,
                                  index + 1 == tile_count ? _length : (index + 1) * stride + _halo});
        }
        return axis;
    }

private:
    int get_stride(int tile_length) const { return tile_length - _length % _alignment - 2 * _halo; }

    int _length;
    int _alignment;
    int _halo;
};
} // namespace

std::optional<TileGrid> plan_tile_grid(int width, int height, const TileConstraints &constraints)
{
    const AxisTiler                    columns(width, constraints);
    const AxisTiler                    rows(height, constraints);
    std::optional<std::pair<int, int>> best_size;
    std::size_t                        min_total_pixels = 0;
    for (int tile_width = width; tile_width >= columns.get_min_tile_length();
         tile_width -= constraints.alignment)
    {
        const auto max_tile_height =
            static_cast<int>(std::min<std::size_t>(height, constraints.max_pixel_count / tile_width));
        if (max_tile_height < rows.get_min_tile_length())
        {
            continue;
        }
        const int         tile_height  = rows.balance_tile_length(max_tile_height);
        const std::size_t total_pixels = static_cast<std::size_t>(columns.count_tiles(tile_width)) *
                                         tile_width * rows.count_tiles(tile_height) * tile_height;
        if (!best_size || total_pixels < min_total_pixels)
        {
            best_size        = {tile_width, tile_height};
            min_total_pixels = total_pixels;
        }
    }
    if (!best_size)
    {
        return std::nullopt;
    }
    return TileGrid{columns.make_axis(best_size->first), rows.make_axis(best_size->second)};
}
} // namespace examples
