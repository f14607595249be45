#include "tests/reference/Scale.h"

#include <algorithm>
#include <cmath>

namespace arm_compute::test::reference
{
namespace
{
/// An input coordinate, possibly just outside the image, and its weight in one output coordinate.
struct ResizeTap
{
    int    source;
    double weight;
};

/// Multiplies before it divides, so that a position that falls on a whole number is exact.
double rescale(double position, int from_extent, int to_extent)
{
    return position * to_extent / from_extent;
}

std::vector<ResizeTap> compute_area_taps(int output, int input_extent, int output_extent)
{
    const int              first = std::floor(rescale(output, output_extent, input_extent));
    const int              end   = std::ceil(rescale(output + 1, output_extent, input_extent));
    std::vector<ResizeTap> taps;
    for (int source = first; source < end; ++source)
    {
        taps.push_back({source, 1.0 / (end - first)});
    }
    return taps;
}

std::vector<ResizeTap> compute_taps(int output, int input_extent, int output_extent,
                                    const Resampling &resampling)
{
    if (resampling.interpolation == InterpolationPolicy::AREA && output_extent < input_extent)
    {
        return compute_area_taps(output, input_extent, output_extent);
    }
    const double centre   = resampling.sampling == SamplingPolicy::CENTER ? 0.5 : 0;
    const double position = resampling.aligns_corners
                                ? rescale(output, std::max(output_extent - 1, 1), input_extent - 1)
                                : rescale(output + centre, output_extent, input_extent);
    if (resampling.interpolation != InterpolationPolicy::BILINEAR)
    {
        return {
            {static_cast<int>(resampling.aligns_corners ? std::round(position) : std::floor(position)), 1}};
    }
    const int    below = std::floor(position - centre);
    const double exact = position - centre - below;
    const double fraction =
        resampling.weight_denominator > 0
            ? std::round(exact * resampling.weight_denominator) / resampling.weight_denominator
            : exact;
    return {{below, 1 - fraction}, {below + 1, fraction}};
}

double sample(const Array &input, const Index &index, const Resampling &resampling)
{
    Index inside = index;
    for (const int axis : {width_axis, height_axis})
    {
        inside[axis] = std::clamp(index[axis], 0, input.extent(axis) - 1);
    }
    return inside != index && resampling.border == BorderMode::CONSTANT ? resampling.border_value
                                                                        : input[inside];
}
} // namespace

Array scale(const Array &input, int width, int height, const Resampling &resampling)
{
    const auto element = [&](const Index &output)
    {
        const auto rows    = compute_taps(output[height_axis], input.extent(height_axis), height, resampling);
        const auto columns = compute_taps(output[width_axis], input.extent(width_axis), width, resampling);
        double     sum     = 0;
        for (const ResizeTap &row : rows)
        {
            for (const ResizeTap &column : columns)
            {
                const Index source{column.source, row.source, output[channel_axis], output[batch_axis]};
                sum += row.weight * column.weight * sample(input, source, resampling);
            }
        }
        return sum;
    };
    return generate({width, height, input.extent(channel_axis), input.extent(batch_axis)}, element);
}
} // namespace arm_compute::test::reference
