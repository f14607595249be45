#include "examples/common/Formats.h"
#include "examples/upscale/ProgressBar.h"
#include "examples/upscale/Upscaler.h"
#include "tests/support/Catch.h"
#include "tests/support/MemoryFixture.h"
#include "tests/support/TestDevice.h"

#include <array>
#include <cmath>
#include <random>
#include <sstream>

namespace examples
{
namespace
{
Bitmap read_photo(const std::string &name)
{
    return read_image(std::filesystem::path(UPSCALE_PHOTOS) / name);
}

Bitmap enlarge(Upscaler &network, const Bitmap &image)
{
    network.configure(image.width(), image.height());
    return network.run(image);
}

struct Psnr
{
    double rgb;
    double luma;
};

Psnr compute_psnr(const Bitmap &result, const Bitmap &original)
{
    constexpr std::array<double, 3> luma_weights{0.299, 0.587, 0.114};
    REQUIRE(result.samples().size() == original.samples().size());

    double rgb_squares  = 0;
    double luma_squares = 0;
    for (size_t pixel = 0; pixel < original.samples().size(); pixel += 3)
    {
        double luma_error = 0;
        for (size_t colour = 0; colour < 3; ++colour)
        {
            const double error = result.samples()[pixel + colour] - original.samples()[pixel + colour];
            rgb_squares += error * error;
            luma_error += error * luma_weights[colour];
        }
        luma_squares += luma_error * luma_error;
    }
    const double peak_squares = 255.0 * 255.0 * original.width() * original.height();
    return {.rgb  = 10 * std::log10(3 * peak_squares / rgb_squares),
            .luma = 10 * std::log10(peak_squares / luma_squares)};
}
} // namespace

TEST_CASE("the network beats bicubic by 1 dB on photos that it was not trained on", "[network]")
{
    const std::string name     = GENERATE("coffee.png", "astronaut.png", "chelsea.png");
    const Bitmap      photo    = read_photo(name);
    const int         width    = photo.width() / Upscaler::factor;
    const int         height   = photo.height() / Upscaler::factor;
    const Bitmap      original = crop(photo, width * Upscaler::factor, height * Upscaler::factor);
    const Bitmap      small    = resize_bicubic(original, width, height);

    const auto upscaler = Upscaler::create(UPSCALE_WEIGHTS, arm_compute::test::get_test_device());
    const Psnr network  = compute_psnr(enlarge(*upscaler, small), original);
    const Psnr bicubic  = compute_psnr(resize_bicubic(small, original.width(), original.height()), original);
    CAPTURE(name, bicubic.rgb, bicubic.luma);
    CHECK(network.rgb >= bicubic.rgb + 1);
    CHECK(network.luma >= bicubic.luma + 1);
}

TEST_CASE("an enlargement does not depend on the sizes that ran before it", "[network]")
{
    const Bitmap photo   = read_photo("coffee.png");
    const auto   network = Upscaler::create(UPSCALE_WEIGHTS, arm_compute::test::get_test_device());
    const Bitmap first   = enlarge(*network, crop(photo, 31, 17));
    enlarge(*network, crop(photo, 90, 70));
    enlarge(*network, crop(photo, 1, 1));
    CHECK(enlarge(*network, crop(photo, 31, 17)).samples() == first.samples());
}

TEST_CASE("tiles give the same pixels as one pass, within the memory budget", "[network]")
{
    // The sizes have each remainder modulo the tiles' alignment, and the last is tiled along one axis only.
    // OpenCL, which has no Winograd and is slow on PoCL, takes only the first.
    const size_t size_count = arm_compute::test::get_test_device() == arm_compute::graph::Device::Cpu ? 3 : 1;
    const auto [width, height] = GENERATE_COPY(
        take(size_count, values({std::pair(141, 122), std::pair(164, 187), std::pair(600, 30)})));
    // The budget includes each thread's scratch.
    const arm_compute::test::runtime_fixture::ScopedThreadCount thread_count(2);
    constexpr size_t                                            budget_bytes = size_t{5} << 20;
    CAPTURE(width, height);
    const Bitmap image    = crop(read_photo("coffee.png"), width, height, 0, 100);
    const auto   network  = Upscaler::create(UPSCALE_WEIGHTS, arm_compute::test::get_test_device());
    const Bitmap expected = enlarge(*network, image);
    REQUIRE(network->get_tile_grid().get_tile_count() == 1);

    network->configure(width, height, budget_bytes);
    const size_t tile_count = network->get_tile_grid().get_tile_count();
    REQUIRE(tile_count > 1);
    size_t     callback_count = 0;
    const auto check_progress = [&](size_t finished_tile_count, size_t reported_tile_count)
    {
        CHECK(finished_tile_count == callback_count++);
        CHECK(reported_tile_count == tile_count);
        CHECK(network->memory_manager().statistics().held_bytes +
                  network->get_scratch_manager().statistics().held_bytes <=
              budget_bytes);
    };
    CHECK(std::ranges::equal(network->run(image, check_progress).samples(), expected.samples()));
    CHECK(callback_count == tile_count + 1);
}

TEST_CASE("the cores of a tile grid partition the image, and each keeps its halo")
{
    std::minstd_rand random(1);
    const auto       draw_integer = [&](int min, int max)
    { return std::uniform_int_distribution(min, max)(random); };
    for (int iteration = 0; iteration < 200; ++iteration)
    {
        const TileConstraints constraints{4, 28, static_cast<size_t>(draw_integer(63 * 63, 100'000))};
        const int             width  = draw_integer(1, 700);
        const int             height = draw_integer(1, 700);
        CAPTURE(width, height, constraints.max_pixel_count);
        const TileGrid grid = plan_tile_grid(width, height, constraints).value_or(TileGrid());
        REQUIRE(grid.get_tile_pixel_count() <= constraints.max_pixel_count);
        REQUIRE((grid.get_tile_count() == 1) ==
                (static_cast<size_t>(width) * height <= constraints.max_pixel_count));
        for (const auto &[axis, length] : {std::pair(grid.x, width), std::pair(grid.y, height)})
        {
            int covered_length = 0;
            for (const TileSpan &span : axis.spans)
            {
                const int tile_end = span.origin + axis.tile_length;
                REQUIRE((span.origin >= 0 && span.origin % constraints.alignment == 0 && tile_end <= length));
                REQUIRE((span.core_begin == covered_length && span.core_end > span.core_begin));
                REQUIRE((span.origin == 0 || span.core_begin >= span.origin + constraints.halo));
                REQUIRE((tile_end == length ||
                         span.core_end + constraints.halo <= tile_end - tile_end % constraints.alignment));
                covered_length = span.core_end;
            }
            REQUIRE(covered_length == length);
        }
    }
}

TEST_CASE("the progress bar redraws one line and erases it at the end")
{
    std::ostringstream terminal;
    ProgressBar(terminal).draw_progress(1, 1);
    CHECK(terminal.str().empty());
    ProgressBar(terminal).draw_progress(1, 3);
    CHECK(terminal.str() == "\r[##########....................] 1/3 tiles\r\x1B[K");
}

TEST_CASE("the network rejects an image that it is not configured for")
{
    const auto network = Upscaler::create(UPSCALE_WEIGHTS, arm_compute::test::get_test_device());
    network->configure(4, 3);
    CHECK_THROWS_AS(network->run(Bitmap(3, 4, 3)), std::invalid_argument);
}
} // namespace examples
