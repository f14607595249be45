#include "examples/common/Formats.h"
#include "examples/tests/Sandbox.h"
#include "tests/support/Catch.h"

#include <stb/stb_image.h>
#include <stb/stb_image_write.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <random>

namespace examples
{
namespace
{
namespace fs = std::filesystem;
using arm_compute::test::contains_text;
using namespace std::string_literals;

/// In levels out of 255.
constexpr int flat_colour_tolerance = 1;

constexpr std::array<uint8_t, 4> test_colour{200, 120, 40, 90};

Bitmap make_flat_image(int width, int height, int channels = 3)
{
    Bitmap image(width, height, channels);
    for (int index = 0; index < width * height * channels; ++index)
    {
        image.pixel(0, 0)[index] = test_colour[index % channels];
    }
    return image;
}

void check_is_flat(const Bitmap &image, int width, int height, int channels = 3)
{
    REQUIRE(std::array{image.width(), image.height(), image.channels()} ==
            std::array{width, height, channels});
    int largest_error = 0;
    for (size_t index = 0; index < image.samples().size(); ++index)
    {
        largest_error =
            std::max(largest_error, std::abs(image.samples()[index] - test_colour[index % channels]));
    }
    CHECK(largest_error <= flat_colour_tolerance);
}

ProcessResult upscale(const Sandbox &sandbox, const std::string &images)
{
    return sandbox.run(UPSCALE_PROGRAM, "--output out " + images);
}

enum class ExifContainer
{
    Jpeg,
    JpegAfterOtherSegments,
    Png,
    PngAfterPixels
};

/// Writes a 32x16 image, black but for its top left quarter, with an EXIF orientation.
void write_marked_image(const Sandbox &sandbox, const std::string &name, ExifContainer container,
                        int orientation)
{
    Bitmap image(32, 16, 1);
    for (int y = 0; y < image.height() / 2; ++y)
    {
        std::fill_n(image.pixel(0, y), image.width() / 2, 255);
    }
    const std::string tiff_header   = "MM\0*\0\0\0\x08"s;
    const std::string one_short_tag = "\0\x01\x01\x12\0\x03\0\0\0\x01\0"s + static_cast<char>(orientation);
    const std::string exif          = tiff_header + one_short_tag + std::string(6, '\0');

    if (container == ExifContainer::Png || container == ExifContainer::PngAfterPixels)
    {
        constexpr size_t header_size    = 33;
        constexpr size_t end_chunk_size = 12;
        write_png(sandbox / name, image);
        std::string bytes = sandbox.read(name);
        // The decoder does not verify a chunk's checksum.
        bytes.insert(container == ExifContainer::Png ? header_size : bytes.size() - end_chunk_size,
                     "\0\0\0\x1A"s + "eXIf" + exif + std::string(4, '\0'));
        return sandbox.write(name, bytes);
    }
    REQUIRE(
        stbi_write_jpg((sandbox / name).c_str(), image.width(), image.height(), 1, image.pixel(0, 0), 95));
    // An APP12 segment that holds marker bytes, an APP1 segment that is not EXIF, and a fill byte.
    const std::string other_segments =
        container == ExifContainer::Jpeg
            ? ""
            : "\xFF\xEC\0\x09"s + "Ducky\xFF\xDA" + "\xFF\xE1\0\x06"s + "http" + "\xFF";
    sandbox.write(name,
                  sandbox.read(name).insert(2, other_segments + "\xFF\xE1\0\x22"s + "Exif\0\0"s + exif));
}
} // namespace

TEST_CASE("without arguments the pool grows for the larger photo and is kept for the smaller")
{
    const Sandbox       sandbox;
    const ProcessResult process_result = upscale(sandbox, "");
    CHECK(process_result.status == 0);

    const size_t larger  = process_result.output.find("astronaut.png: 512x512 -> 1024x1024");
    const size_t smaller = process_result.output.find("chelsea.png: 451x300 -> 902x600");
    REQUIRE(larger < smaller);
    CHECK_THAT(process_result.output.substr(larger, smaller - larger), contains_text("grew"));
    CHECK_THAT(process_result.output.substr(smaller), contains_text("kept"));
    CHECK(read_image(sandbox / "out/coffee_2x.png").width() == 1200);
    CHECK_THAT(sandbox.read("out/coffee_2x.svg"),
               contains_text("<svg") && contains_text("blocks.0.depthwise"));
}

TEST_CASE("grey, colour and alpha channels come out as they went in, at any size")
{
    const int channels         = GENERATE(1, 2, 3, 4);
    const auto [width, height] = GENERATE(std::pair(1, 1), std::pair(1, 9), std::pair(37, 13));
    CAPTURE(channels, width, height);

    const Sandbox sandbox;
    write_png(sandbox / "flat.png", make_flat_image(width, height, channels));
    REQUIRE(upscale(sandbox, "flat.png").status == 0);
    check_is_flat(read_image(sandbox / "out/flat_2x.png"), 2 * width, 2 * height, channels);
}

TEST_CASE("--memory-budget tiles a large image in any channels, and writes the same file")
{
    const int channels = GENERATE(1, 4);
    Bitmap    image(200, 180, channels);
    std::generate_n(image.pixel(0, 0), image.samples().size(), std::minstd_rand(1));
    const Sandbox sandbox;
    write_png(sandbox / "noise.png", image);
    CHECK_THAT(upscale(sandbox, "noise.png").output, !contains_text("tiles"));
    const std::string expected = sandbox.read("out/noise_2x.png");

    const ProcessResult tiled = upscale(sandbox, "--memory-budget 10 noise.png");
    CHECK_THAT(tiled.output, contains_text("  tiles   "));
    CHECK(tiled.errors.empty()); // There is no progress bar, as this is not a terminal.
    CHECK(std::ranges::equal(sandbox.read("out/noise_2x.png"), expected));

    const ProcessResult rejected = upscale(sandbox, "--memory-budget 1 noise.png");
    CHECK(rejected.status != 0);
    CHECK_THAT(rejected.errors, contains_text("noise.png: the memory budget of 1048576 bytes is too small"));
}

TEST_CASE("transparent and opaque areas stay so")
{
    Bitmap image = make_flat_image(8, 1, 4);
    for (int x = 0; x < image.width(); ++x)
    {
        image.pixel(x, 0)[3] = x < 4 ? 0 : 255;
    }
    const Sandbox sandbox;
    write_png(sandbox / "half.png", image);
    REQUIRE(upscale(sandbox, "half.png").status == 0);

    const Bitmap result = read_image(sandbox / "out/half_2x.png");
    CHECK(result.pixel(3, 1)[3] == 0);
    CHECK(result.pixel(12, 1)[3] == 255);
}

TEST_CASE("a 16-bit PNG keeps its colours")
{
    const Sandbox sandbox;
    fs::copy_file(TEST_DATA "/flat_16_bit.png", sandbox / "deep.png");
    REQUIRE(upscale(sandbox, "deep.png").status == 0);
    check_is_flat(read_image(sandbox / "out/deep_2x.png"), 10, 6);
}

TEST_CASE("a JPEG or a PNG is rotated by its EXIF orientation")
{
    // Where the stored top left corner appears. Orientations 0 and 9 do not exist, and are ignored.
    const auto [orientation, is_portrait, at_right, at_bottom] =
        GENERATE(table<int, bool, bool, bool>({{0, false, false, false},
                                               {1, false, false, false},
                                               {2, false, true, false},
                                               {3, false, true, true},
                                               {4, false, false, true},
                                               {5, true, false, false},
                                               {6, true, true, false},
                                               {7, true, true, true},
                                               {8, true, false, true},
                                               {9, false, false, false}}));
    const auto container = GENERATE(ExifContainer::Jpeg, ExifContainer::JpegAfterOtherSegments,
                                    ExifContainer::Png, ExifContainer::PngAfterPixels);
    CAPTURE(orientation, container);

    const Sandbox sandbox;
    write_marked_image(sandbox, "photo", container, orientation);
    REQUIRE(upscale(sandbox, "photo").status == 0);

    const Bitmap result = read_image(sandbox / "out/photo_2x.png");
    CHECK((result.height() > result.width()) == is_portrait);
    CHECK(*result.pixel(result.width() * (at_right ? 3 : 1) / 4, result.height() * (at_bottom ? 3 : 1) / 4) >
          128);
}

TEST_CASE("the result keeps the colour space of a PNG")
{
    const std::string gamma_chunk = "\0\0\0\x04"s + "gAMA" + "\0\0\xB1\x8F\x0B\xFC\x61\x05"s;
    const Sandbox     sandbox;
    write_png(sandbox / "photo.png", make_flat_image(2, 2), gamma_chunk);
    REQUIRE(upscale(sandbox, "photo.png").status == 0);
    CHECK(sandbox.read("out/photo_2x.png").contains(gamma_chunk));
    check_is_flat(read_image(sandbox / "out/photo_2x.png"), 4, 4);
}

TEST_CASE("the result keeps the ICC profile of a JPEG, unless it is for CMYK")
{
    const std::string colour_space   = GENERATE("GRAY", "CMYK");
    const std::string profile        = std::string(16, 'a') + colour_space + std::string(20, 'b');
    const auto        encode_segment = [&](char number)
    {
        return "\xFF\xE2\0\x24"s + "ICC_PROFILE\0"s + number + '\2' +
               profile.substr(number == 1 ? 0 : 20, 20);
    };
    const Sandbox sandbox;
    write_marked_image(sandbox, "photo.jpg", ExifContainer::Jpeg, 1);
    sandbox.write("photo.jpg", sandbox.read("photo.jpg").insert(2, encode_segment(2) + encode_segment(1)));
    REQUIRE(upscale(sandbox, "photo.jpg").status == 0);

    const std::string result      = sandbox.read("out/photo_2x.png");
    const std::string chunk_start = "iCCPICC profile\0\0"s;
    REQUIRE(result.contains(chunk_start) == (colour_space == "GRAY"));
    if (result.contains(chunk_start))
    {
        const std::string compressed = result.substr(result.find(chunk_start) + chunk_start.size());
        std::string       decoded(profile.size(), '\0');
        stbi_zlib_decode_buffer(decoded.data(), static_cast<int>(decoded.size()), compressed.data(),
                                static_cast<int>(compressed.size()));
        CHECK(decoded == profile);
    }
}

TEST_CASE("inputs with the same stem get results of their own")
{
    const Sandbox sandbox;
    fs::create_directory(sandbox / "other");
    write_png(sandbox / "photo.png", make_flat_image(2, 3));
    write_png(sandbox / "other/photo.png", make_flat_image(4, 5));
    REQUIRE(upscale(sandbox, "photo.png other/photo.png").status == 0);
    check_is_flat(read_image(sandbox / "out/photo_2x.png"), 4, 6);
    check_is_flat(read_image(sandbox / "out/photo_2x_2.png"), 8, 10);
}

TEST_CASE("an input is never overwritten, by whatever name it is given")
{
    const std::string name = GENERATE("out/photo_2x.png", "./out/../out/photo_2x.png", "link.png");
    const Sandbox     sandbox;
    fs::create_directory(sandbox / "out");
    write_png(sandbox / "photo.png", make_flat_image(2, 3));
    write_png(sandbox / "out/photo_2x.png", make_flat_image(7, 7));
    fs::create_symlink("out/photo_2x.png", sandbox / "link.png");

    REQUIRE(upscale(sandbox, "photo.png " + name).status == 0);
    check_is_flat(read_image(sandbox / "out/photo_2x.png"), 7, 7);
    check_is_flat(read_image(sandbox / "out/photo_2x_2.png"), 4, 6);
}

TEST_CASE("an unreadable image is reported, and the others are still done")
{
    const Sandbox sandbox;
    write_png(sandbox / "before.png", make_flat_image(3, 3));
    write_png(sandbox / "after.png", make_flat_image(5, 2));
    sandbox.write("empty.png", "");
    sandbox.write("text.jpg", "This is not an image.\n");
    sandbox.write("truncated.png", sandbox.read("before.png").substr(0, 45));
    fs::create_directory(sandbox / "folder.png");

    const std::string   bad = GENERATE("missing.png", "empty.png", "text.jpg", "truncated.png", "folder.png");
    const ProcessResult process_result = upscale(sandbox, "before.png " + bad + " after.png");
    CHECK(process_result.status != 0);
    CHECK_THAT(process_result.errors, contains_text(bad + ": cannot read"));
    check_is_flat(read_image(sandbox / "out/before_2x.png"), 6, 6);
    check_is_flat(read_image(sandbox / "out/after_2x.png"), 10, 4);
}

TEST_CASE("an image over the pixel limit is rejected from its header alone")
{
    // Only the header's size is changed, so decoding would fail with another message.
    constexpr size_t size_position = 16;
    const auto [size, size_bytes]  = GENERATE(std::pair("8192x8192"s, "\0\0\x20\0\0\0\x20\0"s),
                                              std::pair("1x65536"s, "\0\0\0\x01\0\x01\0\0"s));
    const Sandbox sandbox;
    write_png(sandbox / "huge.png", make_flat_image(1, 1));
    sandbox.write("huge.png", sandbox.read("huge.png").replace(size_position, 8, size_bytes));

    const ProcessResult process_result = upscale(sandbox, "huge.png");
    CHECK(process_result.status != 0);
    CHECK_THAT(process_result.errors, contains_text(size + " is over the limit"));
}

TEST_CASE("an output that cannot be written is an error that names it")
{
    const Sandbox sandbox;
    write_png(sandbox / "photo.png", make_flat_image(2, 2));
    std::string message;
    SECTION("a file has the directory's name")
    {
        sandbox.write("out", "");
        message = "cannot create out";
    }
    SECTION("a directory has the result's name")
    {
        fs::create_directories(sandbox / "out/photo_2x.png");
        message = "cannot write out/photo_2x.png";
    }
    const ProcessResult process_result = upscale(sandbox, "photo.png");
    CHECK(process_result.status != 0);
    CHECK_THAT(process_result.errors, contains_text(message));
}
} // namespace examples
