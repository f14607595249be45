#include "utils/image/ImageFile.h"

#include "utils/files/ReadFile.h"
#include "utils/files/Streams.h"
#include "utils/image/Metadata.h"
#include "utils/image/Netpbm.h"

#include <stb/stb_image.h>
#include <stb/stb_image_write.h>

#include <algorithm>
#include <array>
#include <memory>
#include <stdexcept>
#include <string>

namespace arm_compute::utils
{
namespace
{
/// How an upright pixel's position maps to the stored one: the axes are swapped first, then mirrored.
struct Orientation
{
    bool swap_axes = false;
    bool mirror_x  = false;
    bool mirror_y  = false;
};

/// EXIF's orientations 1 to 8.
constexpr std::array<Orientation, 8> exif_orientations{{
    {},
    {.mirror_x = true},
    {.mirror_x = true, .mirror_y = true},
    {.mirror_y = true},
    {.swap_axes = true},
    {.swap_axes = true, .mirror_y = true},
    {.swap_axes = true, .mirror_x = true, .mirror_y = true},
    {.swap_axes = true, .mirror_x = true},
}};

/// Like image viewers, takes a missing or malformed tag to mean upright.
Orientation read_orientation(const std::filesystem::path &path)
{
    const size_t code = read_image_metadata(path).orientation;
    return code >= 1 && code <= exif_orientations.size() ? exif_orientations[code - 1] : Orientation{};
}

Bitmap apply_orientation(const uint8_t *stored, int width, int height, int channels, Orientation orientation)
{
    Bitmap upright =
        orientation.swap_axes ? Bitmap(height, width, channels) : Bitmap(width, height, channels);
    for (int y = 0; y < upright.height(); ++y)
    {
        for (int x = 0; x < upright.width(); ++x)
        {
            const int    source_x = orientation.swap_axes ? y : x;
            const int    source_y = orientation.swap_axes ? x : y;
            const size_t column   = orientation.mirror_x ? width - 1 - source_x : source_x;
            const size_t row      = orientation.mirror_y ? height - 1 - source_y : source_y;
            std::copy_n(stored + (row * width + column) * channels, channels, upright.pixel(x, y));
        }
    }
    return upright;
}

void check_size(int width, int height, int megapixel_limit)
{
    // JPEG's own limit. A strip that is longer still could cost far more than its area suggests.
    constexpr int max_side = 65'535;
    if (int64_t{width} * height > int64_t{megapixel_limit} * 1'000'000 || std::max(width, height) > max_side)
    {
        throw std::runtime_error(std::to_string(width) + 'x' + std::to_string(height) +
                                 " is over the limit of " + std::to_string(megapixel_limit) +
                                 " megapixels and " + std::to_string(max_side) + " pixels a side");
    }
}

[[noreturn]] void throw_decoding_error()
{
    const char *reason = stbi_failure_reason();
    throw std::runtime_error(std::string("cannot read the image: ") + (reason ? reason : "it is damaged"));
}
} // namespace

Bitmap read_image(const std::filesystem::path &path, int megapixel_limit)
{
    int width    = 0;
    int height   = 0;
    int channels = 0;
    if (stbi_info(path.c_str(), &width, &height, &channels) == 0)
    {
        throw_decoding_error();
    }
    check_size(width, height, megapixel_limit);
    if (std::string start(2, 0); open_file(path).read(start.data(), 2) && is_netpbm(start))
    {
        return parse_netpbm(read_file(path));
    }
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> stored(
        stbi_load(path.c_str(), &width, &height, &channels, 0), stbi_image_free);
    if (!stored)
    {
        throw_decoding_error();
    }
    if (width <= 0 || height <= 0)
    {
        throw std::runtime_error("the image has no pixels");
    }
    return apply_orientation(stored.get(), width, height, channels, read_orientation(path));
}

void write_png(const std::filesystem::path &path, const Bitmap &image, std::string_view colour_chunks)
{
    // stbi_write_png() would not notice a full disk.
    write_file(path,
               [&](std::ostream &stream)
               {
                   // The encoder passes the whole file in one call.
                   auto write_with_chunks = [&](std::string_view file)
                   {
                       constexpr size_t signature_and_header_size = 33;
                       stream << file.substr(0, signature_and_header_size) << colour_chunks
                              << file.substr(signature_and_header_size);
                   };
                   const auto callback = [](void *context, void *bytes, int count)
                   {
                       (*static_cast<decltype(write_with_chunks) *>(context))(
                           {static_cast<const char *>(bytes), static_cast<size_t>(count)});
                   };
                   if (stbi_write_png_to_func(callback, &write_with_chunks, image.width(), image.height(),
                                              image.channels(), image.samples().data(), 0) == 0)
                   {
                       throw std::bad_alloc();
                   }
               });
}
} // namespace arm_compute::utils
