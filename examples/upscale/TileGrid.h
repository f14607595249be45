// Covers an image with overlapping tiles of one size, so that the network is configured once for all of them.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

namespace examples
{
/// One tile along one axis, in pixels of the image.
struct TileSpan
{
    /// Where the tile starts.
    int origin;
    /// The pixels [core_begin, core_end) whose results are taken from this tile. The cores partition the
    /// axis.
    int core_begin;
    int core_end;
};

struct TileAxis
{
    int                   tile_length = 0;
    std::vector<TileSpan> spans;
};

struct TileGrid
{
    TileAxis x;
    TileAxis y;

    std::size_t get_tile_count() const { return x.spans.size() * y.spans.size(); }
    std::size_t get_tile_pixel_count() const
    {
        return static_cast<std::size_t>(x.tile_length) * y.tile_length;
    }
};

struct TileConstraints
{
    /// Each origin is a multiple of this.
    int alignment;
    /// The least distance from a core to an edge of its tile that is not an edge of the image. It is a
    /// multiple of `alignment`.
    int         halo;
    std::size_t max_pixel_count;
};

/// The grid with the fewest pixels in all its tiles together, or nothing if no tile meets the constraints.
std::optional<TileGrid> plan_tile_grid(int width, int height, const TileConstraints &constraints);
} // namespace examples
