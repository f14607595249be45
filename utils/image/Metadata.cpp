// libexif parses the EXIF block, which this file finds: its own loader reads no PNG, and stops at JPEG
// segments such as APP12.
#include "utils/image/Metadata.h"

#include "utils/files/Streams.h"

#include <libexif/exif-data.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <map>
#include <memory>

// Part of stb_image_write's library, which its header declares only with the implementation.
extern "C" unsigned char *stbi_zlib_compress(unsigned char *data, int data_length, int *output_length,
                                             int quality);

namespace arm_compute::utils
{
namespace
{
using namespace std::string_view_literals;

constexpr std::string_view exif_header = "Exif\0\0"sv;

/// Fewer than `count` bytes at the end of the stream.
std::string read_bytes(std::istream &stream, std::size_t count)
{
    std::string bytes(count, '\0');
    stream.read(bytes.data(), static_cast<std::streamsize>(count));
    bytes.resize(static_cast<std::size_t>(stream.gcount()));
    return bytes;
}

std::uint32_t read_big_endian(std::istream &stream, std::size_t size_bytes)
{
    std::uint32_t value = 0;
    for (const char byte : read_bytes(stream, size_bytes))
    {
        value = value << 8 | static_cast<unsigned char>(byte);
    }
    return value;
}

std::string encode_big_endian(std::size_t value)
{
    return {static_cast<char>(value >> 24), static_cast<char>(value >> 16), static_cast<char>(value >> 8),
            static_cast<char>(value)};
}

std::string encode_png_chunk(const std::string &type, const std::string &payload)
{
    constexpr std::uint32_t crc32_polynomial = 0xEDB88320;
    std::uint32_t           crc              = UINT32_MAX;
    for (const char byte : type + payload)
    {
        crc ^= static_cast<unsigned char>(byte);
        for (int bit = 0; bit < 8; ++bit)
        {
            crc = (crc >> 1) ^ (crc % 2 != 0 ? crc32_polynomial : 0);
        }
    }
    return encode_big_endian(payload.size()) + type + payload + encode_big_endian(~crc);
}

/// An iCCP chunk, or an empty string unless `profile` is for RGB or grey. The decoder converts CMYK to RGB.
std::string encode_icc_chunk(std::string profile)
{
    constexpr std::size_t colour_space_offset = 16;
    const std::string     colour_space = profile.substr(std::min(colour_space_offset, profile.size()), 4);
    if (colour_space != "RGB " && colour_space != "GRAY")
    {
        return {};
    }
    constexpr int                                          compression_level = 8;
    int                                                    compressed_size   = 0;
    const std::unique_ptr<unsigned char, void (*)(void *)> compressed(
        stbi_zlib_compress(reinterpret_cast<unsigned char *>(profile.data()),
                           static_cast<int>(profile.size()), &compressed_size, compression_level),
        std::free);
    if (!compressed)
    {
        throw std::bad_alloc();
    }
    // The profile's name, its terminator and the compression method come first.
    return encode_png_chunk(
        "iCCP",
        std::string("ICC profile\0\0"sv).append(compressed.get(), compressed.get() + compressed_size));
}

/// `exif_block` starts with `exif_header`.
unsigned int parse_orientation(const std::string &exif_block)
{
    const std::unique_ptr<ExifData, decltype(&exif_data_unref)> exif(
        exif_data_new_from_data(reinterpret_cast<const unsigned char *>(exif_block.data()),
                                static_cast<unsigned int>(exif_block.size())),
        exif_data_unref);
    const ExifEntry *entry =
        exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
    if (entry == nullptr || entry->format != EXIF_FORMAT_SHORT || entry->size < sizeof(ExifShort))
    {
        return 0;
    }
    return exif_get_short(entry->data, exif_data_get_byte_order(exif.get()));
}

/// `stream` is after the SOI marker.
ImageMetadata read_jpeg_metadata(std::istream &stream)
{
    constexpr int           marker_prefix = 0xFF;
    constexpr int           app1          = 0xE1;
    constexpr int           app2          = 0xE2;
    constexpr int           start_of_scan = 0xDA;
    constexpr std::uint32_t length_size   = 2;
    // A sequence number and the number of segments follow it.
    constexpr std::string_view icc_header = "ICC_PROFILE\0"sv;

    ImageMetadata                        metadata;
    std::map<unsigned char, std::string> icc_segments;
    // Decoders skip stray bytes between segments, and a marker may have several prefix bytes.
    while (stream.ignore(std::numeric_limits<std::streamsize>::max(), marker_prefix) &&
           stream.peek() != start_of_scan)
    {
        if (stream.peek() == marker_prefix)
        {
            continue;
        }
        const int         marker = stream.get();
        const std::string payload =
            read_bytes(stream, std::max(read_big_endian(stream, length_size), length_size) - length_size);
        if (marker == app1 && payload.starts_with(exif_header) && metadata.orientation == 0)
        {
            metadata.orientation = parse_orientation(payload);
        }
        else if (marker == app2 && payload.starts_with(icc_header) && payload.size() > icc_header.size() + 2)
        {
            icc_segments[payload[icc_header.size()]] = payload.substr(icc_header.size() + 2);
        }
    }
    std::string profile;
    for (const auto &[sequence_number, segment] : icc_segments)
    {
        profile += segment;
    }
    metadata.colour_chunks = encode_icc_chunk(std::move(profile));
    return metadata;
}

/// `stream` is after the signature.
ImageMetadata read_png_metadata(std::istream &stream)
{
    constexpr std::array     colour_chunk_types{"iCCP"sv, "sRGB"sv, "gAMA"sv, "cHRM"sv, "cICP"sv};
    constexpr std::streamoff checksum_size = 4;
    // A damaged length must not decide an allocation. JPEG has this limit on a profile.
    constexpr std::uint32_t max_chunk_size = 16 << 20;

    ImageMetadata metadata;
    for (std::string type; stream && type != "IEND"; stream.seekg(checksum_size, std::ios::cur))
    {
        const std::uint32_t length = read_big_endian(stream, 4);
        type                       = read_bytes(stream, 4);
        if (length <= max_chunk_size && type == "eXIf")
        {
            // Some encoders include the header, against the specification.
            const std::string payload = read_bytes(stream, length);
            metadata.orientation      = parse_orientation(
                payload.starts_with(exif_header) ? payload : std::string(exif_header) + payload);
        }
        else if (length <= max_chunk_size && std::ranges::contains(colour_chunk_types, type))
        {
            metadata.colour_chunks += encode_png_chunk(type, read_bytes(stream, length));
        }
        else
        {
            stream.seekg(length, std::ios::cur);
        }
    }
    return metadata;
}
} // namespace

ImageMetadata read_image_metadata(const std::filesystem::path &path)
{
    std::ifstream     stream    = open_file(path);
    const std::string signature = read_bytes(stream, 2);
    if (signature == "\xFF\xD8")
    {
        return read_jpeg_metadata(stream);
    }
    return signature + read_bytes(stream, 6) == "\x89PNG\r\n\x1A\n" ? read_png_metadata(stream)
                                                                    : ImageMetadata();
}
} // namespace arm_compute::utils
