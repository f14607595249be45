#include "tests/reference/Pooling.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace arm_compute::test::reference
{
namespace
{
/// The input pixels in an output element's window, row by row, without padding.
std::vector<double> gather(const Array &input, const SlidingWindow &window, const Index &output)
{
    std::vector<double> pixels;
    const auto          collect = [&](const Tap &tap)
    { pixels.push_back(input[{tap.x, tap.y, output[channel_axis], output[batch_axis]}]); };
    window.for_each_tap(input, output, collect);
    return pixels;
}

/// A window's length, padding included, less any overhang that comes from rounding up.
int get_padded_length(const WindowAxis &axis, int output, int input_extent)
{
    return std::min(axis.kernel, input_extent + axis.pad_after - axis.get_input_coordinate(output, 0));
}

/// The index of the first NaN, or else of the first maximum.
std::ptrdiff_t find_maximum_index(const std::vector<double> &pixels)
{
    const auto is_less = [](double lhs, double rhs)
    { return lhs < rhs || (std::isnan(rhs) && !std::isnan(lhs)); };
    return std::ranges::max_element(pixels, is_less) - pixels.begin();
}

double pool_element(const Array &input, const Pooling &pooling, const Index &output)
{
    const std::vector<double> pixels = gather(input, pooling.window, output);
    if (pooling.type == PoolingType::MAX)
    {
        using Limits       = std::numeric_limits<float>;
        const double limit = pooling.uses_infinity ? -Limits::infinity() : Limits::lowest();
        return pixels.empty() ? limit : pixels[find_maximum_index(pixels)];
    }
    if (pixels.empty())
    {
        return 0;
    }
    const int padded_area =
        get_padded_length(pooling.window.x, output[width_axis], input.extent(width_axis)) *
        get_padded_length(pooling.window.y, output[height_axis], input.extent(height_axis));
    const double count = pooling.excludes_padding ? pixels.size() : padded_area;
    if (pooling.type == PoolingType::AVG)
    {
        return std::accumulate(pixels.begin(), pixels.end(), 0.0) / count;
    }
    return std::sqrt(std::inner_product(pixels.begin(), pixels.end(), pixels.begin(), 0.0) / count);
}
} // namespace

Array pool(const Array &input, const Pooling &pooling)
{
    return generate(pooling.window.get_output_shape(input, input.extent(channel_axis)),
                    [&](const Index &output) { return pool_element(input, pooling, output); });
}

Array select_at_maxima(const Array &input, const Array &labels, const SlidingWindow &window)
{
    const auto element = [&](const Index &output)
    {
        const std::vector<double> pixels = gather(input, window, output);
        return gather(labels, window, output).at(find_maximum_index(pixels));
    };
    return generate(window.get_output_shape(input, input.extent(channel_axis)), element);
}
} // namespace arm_compute::test::reference
