// Images in memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace arm_compute::utils
{
/// Eight-bit pixels, row by row. One to four channels mean grey, grey and alpha, RGB, and RGBA.
class Bitmap
{
public:
    Bitmap(int width, int height, int channels);

    int  width() const { return _width; }
    int  height() const { return _height; }
    int  channels() const { return _channels; }
    bool is_grey() const { return _channels < 3; }
    bool has_alpha() const { return _channels % 2 == 0; }

    /// The channels of one pixel. The later pixels follow without gaps.
    uint8_t       *pixel(int x, int y) { return &_samples[offset(x, y)]; }
    const uint8_t *pixel(int x, int y) const { return &_samples[offset(x, y)]; }

    const std::vector<uint8_t> &samples() const { return _samples; }

private:
    size_t offset(int x, int y) const { return (static_cast<size_t>(y) * _width + x) * _channels; }

    int                  _width;
    int                  _height;
    int                  _channels;
    std::vector<uint8_t> _samples;
};

/// The nearest value from 0 to 255.
uint8_t to_byte(float value);

/// Three channels: grey is repeated, and alpha is dropped.
Bitmap to_rgb(const Bitmap &image);

/// A rectangle of the image. Where it reaches outside, the edge pixels are repeated.
Bitmap crop(const Bitmap &image, int width, int height, int left = 0, int top = 0);

/// Bicubic resampling, antialiased when it shrinks. It agrees with Pillow's to within rounding.
Bitmap resize_bicubic(const Bitmap &image, int width, int height);
} // namespace arm_compute::utils
