// upscale [--output DIR] [--device cpu|cl] [--memory-budget MIB] [IMAGE...]
//
// Doubles the size of each image with one network, and shows what each change of shape costs.
#include "examples/common/ForEachImage.h"
#include "examples/common/Formats.h"
#include "examples/upscale/OutputDirectory.h"
#include "examples/upscale/ProgressBar.h"
#include "examples/upscale/Upscaler.h"
#include "utils/image/Metadata.h"

#include <CLI/CLI.hpp>
#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <format>
#include <iostream>

namespace
{
using namespace examples;
namespace fs = std::filesystem;

/// Takes the photos of 64-megapixel cameras. Beyond it an RGBA result could overflow the PNG encoder's 32-bit
/// sizes.
constexpr int megapixel_limit = 65;

constexpr size_t mebibyte = size_t{1} << 20;

using Clock = std::chrono::steady_clock;

double to_milliseconds(Clock::duration duration)
{
    return std::chrono::duration<double, std::milli>(duration).count();
}

double to_megabytes(size_t bytes)
{
    return static_cast<double>(bytes) / 1e6;
}

/// From middling to large to small, so that the pool first grows and then is kept.
std::vector<fs::path> list_bundled_photos()
{
    const fs::path directory = UPSCALE_PHOTOS;
    return {directory / "coffee.png", directory / "astronaut.png", directory / "chelsea.png"};
}

Bitmap run_with_progress_bar(Upscaler &network, const Bitmap &image)
{
    if (isatty(STDERR_FILENO) == 0)
    {
        return network.run(image);
    }
    ProgressBar progress_bar(std::cerr);
    return network.run(image, std::bind_front(&ProgressBar::draw_progress, &progress_bar));
}

void upscale(const fs::path &input, Upscaler &network, size_t budget_bytes, OutputDirectory &directory)
{
    const Bitmap image  = read_image(input, megapixel_limit);
    const auto   before = network.memory_manager().statistics();

    const auto started = Clock::now();
    network.configure(image.width(), image.height(), budget_bytes);
    const auto   reshaped = Clock::now();
    const Bitmap result   = run_with_progress_bar(network, image);
    const auto   finished = Clock::now();

    const OutputPaths paths = directory.reserve_paths(input);
    write_png(paths.image, result, arm_compute::utils::read_image_metadata(input).colour_chunks);
    write_file(paths.plan, [&](std::ostream &stream) { network.memory_group().write_svg(stream); });

    const auto after = network.memory_manager().statistics();
    std::cout << std::format("{}: {}x{} -> {}x{}\n", input.filename().c_str(), image.width(), image.height(),
                             result.width(), result.height());
    if (const TileGrid &grid = network.get_tile_grid(); grid.get_tile_count() > 1)
    {
        std::cout << std::format("  tiles   {} of {}x{}\n", grid.get_tile_count(), grid.x.tile_length,
                                 grid.y.tile_length);
    }
    std::cout << std::format("  memory  {:.2f} MB planned, against {:.2f} MB unshared\n",
                             to_megabytes(after.planned_bytes), to_megabytes(after.unshared_bytes));
    std::cout << std::format("  pool    {} {:.2f} MB\n",
                             after.growths > before.growths ? "grew to" : "kept at",
                             to_megabytes(after.held_bytes));
    std::cout << std::format("  time    reshape {:.3f} ms, run {:.1f} ms\n",
                             to_milliseconds(reshaped - started), to_milliseconds(finished - reshaped));
    std::cout << std::format("  wrote   {} and its memory plan, {}\n", paths.image.c_str(),
                             paths.plan.filename().c_str());
    std::fflush(stdout);
}
} // namespace

int main(int argc, char **argv)
try
{
    fs::path              output           = "upscaled";
    std::string           device           = "cpu";
    size_t                budget_mebibytes = Upscaler::default_budget_bytes / mebibyte;
    std::vector<fs::path> inputs           = list_bundled_photos();

    CLI::App command("Doubles the width and height of images with a small neural network.");
    command.add_option("--output", output, "Directory for the results (default: upscaled)")->type_name("DIR");
    command.add_option("--device", device, "Where to run (default: cpu)")
        ->check(CLI::IsMember({"cpu", "cl"}));
    command
        .add_option("--memory-budget", budget_mebibytes,
                    "Limit on the memory pools; a larger image is processed in tiles (default: " +
                        std::to_string(budget_mebibytes) + ")")
        ->type_name("MIB")
        ->check(CLI::Range(size_t{1}, size_t{1} << 24));
    command.add_option("IMAGE", inputs,
                       "PNG or JPEG files of up to " + std::to_string(megapixel_limit) +
                           " megapixels (default: three bundled photos)");
    CLI11_PARSE(command, argc, argv);

    using arm_compute::graph::Device;
    const auto network = Upscaler::create(UPSCALE_WEIGHTS, device == "cl" ? Device::OpenCl : Device::Cpu);
    OutputDirectory directory(output, inputs);
    return for_each_image(inputs, [&](const fs::path &input)
                          { upscale(input, *network, budget_mebibytes * mebibyte, directory); });
}
catch (const std::exception &error)
{
    std::cerr << "upscale: " << error.what() << '\n';
    return EXIT_FAILURE;
}
