#include "utils/image/Bitmap.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace arm_compute::utils
{
namespace
{
constexpr float cubic_radius = 2;

/// The Catmull-Rom spline, which is Keys's cubic with a = -0.5.
float evaluate_cubic(float offset)
{
    const float distance = std::abs(offset);
    if (distance < 1)
    {
        return (1.5F * distance - 2.5F) * distance * distance + 1;
    }
    return distance < cubic_radius ? ((-0.5F * distance + 2.5F) * distance - 4) * distance + 2 : 0;
}

/// The run of source pixels that make one resampled pixel.
struct Taps
{
    int                first;
    std::vector<float> weights;
};

std::vector<Taps> compute_taps(int source_length, int length)
{
    const float       ratio   = static_cast<float>(source_length) / length;
    const float       stretch = std::max(ratio, 1.F);
    std::vector<Taps> all_taps;
    for (int position = 0; position < length; ++position)
    {
        const double centre = (position + 0.5) * source_length / length;
        const int    first  = std::max<int>(std::lround(centre - cubic_radius * stretch), 0);
        const int    end    = std::min<int>(std::lround(centre + cubic_radius * stretch), source_length);
        Taps        &taps   = all_taps.emplace_back(Taps{first, {}});
        for (int source = first; source < end; ++source)
        {
            taps.weights.push_back(evaluate_cubic((source + 0.5 - centre) / stretch));
        }
        const float total = std::accumulate(taps.weights.begin(), taps.weights.end(), 0.F);
        for (float &weight : taps.weights)
        {
            weight /= total;
        }
    }
    return all_taps;
}

/// Resamples each row and writes it as a column, so that two calls resample both axes.
Bitmap resample_rows_into_columns(const Bitmap &image, int length)
{
    const std::vector<Taps> all_taps = compute_taps(image.width(), length);
    Bitmap                  result(image.height(), length, image.channels());
    for (int row = 0; row < image.height(); ++row)
    {
        for (int position = 0; position < length; ++position)
        {
            const Taps &taps = all_taps[position];
            for (int channel = 0; channel < image.channels(); ++channel)
            {
                float sum    = 0;
                int   source = taps.first;
                for (const float weight : taps.weights)
                {
                    sum += weight * image.pixel(source++, row)[channel];
                }
                result.pixel(row, position)[channel] = to_byte(sum);
            }
        }
    }
    return result;
}
} // namespace

Bitmap::Bitmap(int width, int height, int channels)
    : _width(width), _height(height), _channels(channels), _samples(offset(0, height))
{
}

uint8_t to_byte(float value)
{
    return static_cast<uint8_t>(std::lrint(std::clamp(value, 0.F, 255.F)));
}

Bitmap to_rgb(const Bitmap &image)
{
    Bitmap rgb(image.width(), image.height(), 3);
    for (int y = 0; y < image.height(); ++y)
    {
        for (int x = 0; x < image.width(); ++x)
        {
            for (int colour = 0; colour < rgb.channels(); ++colour)
            {
                rgb.pixel(x, y)[colour] = image.pixel(x, y)[image.is_grey() ? 0 : colour];
            }
        }
    }
    return rgb;
}

Bitmap crop(const Bitmap &image, int width, int height, int left, int top)
{
    Bitmap cropped(width, height, image.channels());
    for (int y = 0; y < height; ++y)
    {
        const int row = std::clamp(top + y, 0, image.height() - 1);
        for (int x = 0; x < width; ++x)
        {
            const int column = std::clamp(left + x, 0, image.width() - 1);
            std::copy_n(image.pixel(column, row), image.channels(), cropped.pixel(x, y));
        }
    }
    return cropped;
}

Bitmap resize_bicubic(const Bitmap &image, int width, int height)
{
    return resample_rows_into_columns(resample_rows_into_columns(image, width), height);
}
} // namespace arm_compute::utils
