#include "utils/image/Netpbm.h"

#include "src/core/ErrorFormat.h"

#include <algorithm>
#include <charconv>

namespace arm_compute::utils
{
namespace
{
/// The maximum of a side or a sample.
constexpr int max_netpbm_value = 65'535;

int consume_integer(std::string_view &bytes, const char *field_name)
{
    const auto skip_to = [&](std::size_t offset) { bytes.remove_prefix(std::min(offset, bytes.size())); };
    constexpr std::string_view blanks = " \t\r\n";
    for (skip_to(bytes.find_first_not_of(blanks)); bytes.starts_with('#');
         skip_to(bytes.find_first_not_of(blanks)))
    {
        skip_to(bytes.find_first_of("\r\n"));
    }
    int number = 0;
    skip_to(std::from_chars(bytes.data(), bytes.data() + bytes.size(), number).ptr - bytes.data());
    if (number < 1 || number > max_netpbm_value)
    {
        throw_error("the image's {} is not a number from 1 to {}", field_name, max_netpbm_value);
    }
    return number;
}
} // namespace

bool is_netpbm(std::string_view bytes)
{
    return bytes.starts_with("P6") || bytes.starts_with("P5");
}

Bitmap parse_netpbm(std::string_view bytes)
{
    const int channels = bytes.starts_with("P6") ? 3 : 1;
    bytes.remove_prefix(2);
    const int width      = consume_integer(bytes, "width");
    const int height     = consume_integer(bytes, "height");
    const int max_sample = consume_integer(bytes, "largest sample");

    // One blank ends the header. A writer on Windows may have made two of it.
    const std::size_t sample_bytes = max_sample > 255 ? 2 : 1;
    const std::size_t count        = std::size_t{1} * width * height * channels;
    const std::size_t header_end =
        bytes.starts_with("\r\n") && bytes.size() > count * sample_bytes + 1 ? 2 : 1;
    if (bytes.size() < header_end + count * sample_bytes)
    {
        throw_error("the image is truncated: {}x{} pixels need {} bytes", width, height,
                    count * sample_bytes);
    }
    bytes.remove_prefix(header_end);

    Bitmap              image(width, height, channels);
    std::uint8_t *const samples = image.pixel(0, 0);
    for (std::size_t index = 0; index < count; ++index)
    {
        int sample = 0;
        for (const char byte : bytes.substr(index * sample_bytes, sample_bytes))
        {
            sample = 256 * sample + static_cast<unsigned char>(byte);
        }
        samples[index] = to_byte(255.0F * static_cast<float>(sample) / static_cast<float>(max_sample));
    }
    return image;
}
} // namespace arm_compute::utils
