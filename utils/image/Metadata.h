// The metadata of PNG and JPEG files that decides how their pixels look. The decoder skips it.
#pragma once

#include <filesystem>
#include <string>

namespace arm_compute::utils
{
struct ImageMetadata
{
    /// The value of the EXIF tag, or 0 if it is missing or malformed.
    unsigned int orientation = 0;
    /// The colour space, as complete PNG chunks for write_png(). Empty if the file states none.
    std::string colour_chunks;
};

/// Any other format than PNG and JPEG has the default metadata.
ImageMetadata read_image_metadata(const std::filesystem::path &path);
} // namespace arm_compute::utils
