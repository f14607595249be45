#include "src/cpu/operators/convolution/WinogradFloatIo.h"

#include <bit>
#include <climits>
#include <cstring>
#include <ranges>

namespace arm_compute::cpu
{
namespace
{
/// The signs and the binary digits of the weights of a filter that have been read so far.
class FilterStatistics
{
public:
    /// `bits` are those of a float.
    void add(std::uint32_t bits)
    {
        constexpr int           fraction_bit_count = 23;
        constexpr std::uint32_t sign_bit           = 1U << 31;
        if ((bits & ~sign_bit) == 0)
        {
            return;
        }
        const auto exponent = static_cast<int>((bits & ~sign_bit) >> fraction_bit_count);
        _highest_bit        = std::max(_highest_bit, exponent + fraction_bit_count);
        _lowest_bit = std::min(_lowest_bit, exponent + std::countr_zero(bits | 1U << fraction_bit_count));
        ((bits & sign_bit) != 0 ? _has_negative : _has_positive) = true;
    }

    bool is_zero() const { return !_has_positive && !_has_negative; }

    bool can_be_transformed() const
    {
        // Integers below 4,096. Trained weights span more digits, even after rounding to bfloat16.
        constexpr int max_hand_made_bit_count = 12;
        // The bit of 2^60. With larger weights, the products of the transforms could overflow.
        constexpr int max_highest_bit = 60 + 127 + 23;
        return _has_positive && _has_negative && _highest_bit <= max_highest_bit &&
               _highest_bit - _lowest_bit >= max_hand_made_bit_count;
    }

private:
    bool _has_positive = false;
    bool _has_negative = false;
    int  _highest_bit  = 0;
    int  _lowest_bit   = INT_MAX;
};

template <typename T>
float read_float(View misaligned)
{
    T value;
    std::memcpy(&value, misaligned.as<void>(), sizeof(T));
    return value;
}

bool can_transform_filter(const TensorDesc &weights, View filter)
{
    FilterStatistics statistics;
    for (Index channel = 0; channel < weights.shape[channel_axis] && !statistics.can_be_transformed();
         ++channel)
    {
        for (Index y = 0; y < weights.shape[height_axis]; ++y)
        {
            for (Index x = 0; x < weights.shape[width_axis]; ++x)
            {
                const Index offset  = channel * weights.strides[channel_axis] +
                                      y * weights.strides[height_axis] + x * weights.strides[width_axis];
                const View  element = filter + offset * weights.element_size();
                statistics.add(std::bit_cast<std::uint32_t>(
                    weights.type == DataType::F16 ? read_float<half>(element) : read_float<float>(element)));
            }
        }
    }
    return statistics.can_be_transformed() || statistics.is_zero();
}
} // namespace

winograd::Square<const float *, winograd::points> WinogradFloatIo::locate_pixels(const Window &window,
                                                                                 Index first_channel) const
{
    static constexpr std::array<float, Winograd<float>::max_channel_groups> zero_pixel{};

    const auto &[origin, rows, columns] = window;
    winograd::Square<const float *, winograd::points> pixels;
    std::ranges::for_each(pixels, [](auto &row) { row.fill(zero_pixel.data()); });
    for (Index y = rows.first; y < rows.last && columns.size() > 0; ++y)
    {
        const float *const base =
            _row_tile.input.at(origin.image, origin.y + y, origin.x + columns.first) + first_channel;
        for (Index x = columns.first; x < columns.last; ++x)
        {
            pixels[y][x] = base + (x - columns.first) * _row_tile.input.pixel_stride;
        }
    }
    return pixels;
}

bool WinogradFloatIo::can_transform(const TileOrigin &tile, const Window &window) const
{
    return _can_transform_weights && winograd::is_tile_well_conditioned(
                                         locate_pixels(window, 0), _channel_count,
                                         std::min<Index>(winograd::outputs, _row_tile.rows.last - tile.y),
                                         std::min<Index>(winograd::outputs, _row_tile.columns.last - tile.x));
}

void WinogradFloatIo::compute_directly(std::span<const TileOrigin> tiles, View scratch) const
{
    // Adjacent tiles are computed together, so that the weights pass through the cache once for all of them.
    const auto are_non_adjacent = [](const TileOrigin &lhs, const TileOrigin &rhs)
    { return lhs.image != rhs.image || lhs.y != rhs.y || lhs.x + winograd::outputs != rhs.x; };
    for (auto begin = tiles.begin(); begin != tiles.end();)
    {
        const auto last = std::min(std::adjacent_find(begin, tiles.end(), are_non_adjacent), tiles.end() - 1);
        RowTile    subtile = _row_tile;
        subtile.images     = {begin->image, begin->image + 1};
        subtile.rows       = {begin->y, std::min<Index>(begin->y + winograd::outputs, _row_tile.rows.last)};
        subtile.columns    = {begin->x, std::min<Index>(last->x + winograd::outputs, _row_tile.columns.last)};
        _convolve_directly(subtile, scratch);
        begin = last + 1;
    }
}

void WinogradFloatIo::read(const Window &window, Range channels, winograd::Points<float> dst,
                           View /*scratch*/) const
{
    winograd::transform_input(locate_pixels(window, channels.first), channels.size(), dst);
}

void WinogradFloatIo::write(const Results &results, View /*scratch*/) const
{
    const Range          filters = results.filters;
    winograd::OutputTile tile{};
    tile.channels        = filters.size();
    tile.output_stride   = _row_tile.output.pixel_stride;
    tile.residual_stride = _row_tile.second_input.pixel_stride;
    tile.bias            = _bias != nullptr ? _bias + filters.first : nullptr;
    tile.bounds          = static_cast<const ClampRange &>(_activation);
    for (Index tile_index = 0; tile_index < std::ssize(results.tiles); ++tile_index)
    {
        const auto &[image, tile_y, tile_x] = results.tiles[tile_index];
        tile.products                       = results.get_tile_points(tile_index);
        tile.rows    = std::min<Index>(winograd::outputs, _row_tile.rows.last - tile_y);
        tile.columns = std::min<Index>(winograd::outputs, _row_tile.columns.last - tile_x);
        for (Index y = 0; y < tile.rows; ++y)
        {
            tile.output[y]   = _row_tile.output.at(image, tile_y + y, tile_x) + filters.first;
            tile.residual[y] = _row_tile.second_input.data != nullptr
                                   ? _row_tile.second_input.at(image, tile_y + y, tile_x) + filters.first
                                   : nullptr;
        }
        winograd::transform_output(tile);
    }
}

void WinogradFloatIo::finish(std::span<const TileOrigin> tiles, Range filters) const
{
    for (const auto &[image, tile_y, tile_x] :
         tiles.first(_activation.second_pass.enabled() ? tiles.size() : 0))
    {
        for (Index y = tile_y; y < std::min<Index>(tile_y + winograd::outputs, _row_tile.rows.last); ++y)
        {
            apply_activation_to_rows(_activation.second_pass,
                                     _row_tile.output.at(image, y, tile_x) + filters.first,
                                     std::min<Index>(winograd::outputs, _row_tile.columns.last - tile_x),
                                     filters.size(), _row_tile.output.pixel_stride);
        }
    }
}

bool can_transform_weights(const TensorDesc &weights, View data)
{
    const auto can_transform = [&](Index filter)
    { return can_transform_filter(weights, data + filter * weights.strides[0] * weights.element_size()); };
    return std::ranges::all_of(std::views::iota(Index{0}, weights.shape[0]), can_transform);
}
} // namespace arm_compute::cpu
