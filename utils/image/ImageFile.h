// Reading and writing image files. Failures throw std::runtime_error with the reason.
#pragma once

#include "utils/image/Bitmap.h"

#include <filesystem>
#include <string_view>

namespace arm_compute::utils
{
/// Decodes a PNG, JPEG or binary PPM file and applies its EXIF orientation. Sixteen-bit
/// samples become eight-bit. An image above `megapixel_limit`, or 65,535 pixels a side, is rejected from its
/// header alone.
Bitmap read_image(const std::filesystem::path &path, int megapixel_limit = 256);

/// `colour_chunks` are those of ImageMetadata.
void write_png(const std::filesystem::path &path, const Bitmap &image, std::string_view colour_chunks = {});
} // namespace arm_compute::utils
