#include "examples/upscale/Upscaler.h"

#include "examples/upscale/Network.h"

#include <algorithm>
#include <format>
#include <numeric>

namespace examples
{
namespace
{
/// The edge pixels are repeated this far and cut off afterwards, as in training/evaluate.py. Without that,
/// the convolutions' zero padding leaves a faint frame around the result.
constexpr int margin = 4;

/// Winograd's convolution computes blocks of 4x4 outputs, and the rounding of each output depends on its
/// position in the block and on all 6x6 inputs. Tiles start on that grid to round as one pass does.
constexpr int tile_alignment = 4;

/// A tile's zero padding reaches one more block of outputs with each of the 7 dense convolutions. Each
/// depthwise convolution adds one pixel, which lies within the next such block.
constexpr int tile_halo = 7 * tile_alignment;

/// Writes an enlarged colour to a pixel of `result`, and leaves its alpha.
void write_colour(const uint8_t *rgb, int x, int y, Bitmap &result)
{
    if (result.is_grey())
    {
        *result.pixel(x, y) = to_byte(std::accumulate(rgb, rgb + 3, 0.F) / 3);
    }
    else
    {
        std::copy_n(rgb, 3, result.pixel(x, y));
    }
}
} // namespace

std::unique_ptr<Upscaler> Upscaler::create(const std::filesystem::path &weights,
                                           arm_compute::graph::Device   device)
{
    SafetensorsFile file(weights);
    if (device == arm_compute::graph::Device::Cpu)
    {
        return std::make_unique<Network<CpuBackend>>(file);
    }
#ifdef TIDEPOOL_OPENCL
    return std::make_unique<Network<OpenClBackend>>(file);
#else
    throw std::runtime_error("this build of Tidepool has no OpenCL back end");
#endif
}

void Upscaler::calibrate_memory()
{
    constexpr int side = 64;
    configure_layers(side, side);
    prepare_layers();
    _planned_bytes_per_pixel = memory_manager().statistics().planned_bytes / side / side;
}

void Upscaler::configure(int width, int height, size_t budget_bytes)
{
    // Planning allocates nothing, so the budget is lifted until a plan fits it.
    _width = _height = 0;
    memory_manager().set_budget(std::nullopt);
    get_scratch_manager().set_budget(std::nullopt);
    if (_planned_bytes_per_pixel == 0)
    {
        calibrate_memory();
    }

    TileConstraints constraints{tile_alignment, tile_halo, budget_bytes / _planned_bytes_per_pixel};
    while (const std::optional<TileGrid> grid =
               plan_tile_grid(width + 2 * margin, height + 2 * margin, constraints))
    {
        configure_layers(grid->x.tile_length, grid->y.tile_length);
        const size_t scratch_bytes = get_scratch_manager().statistics().planned_bytes;
        if (memory_manager().statistics().planned_bytes + scratch_bytes <= budget_bytes)
        {
            get_scratch_manager().set_budget(scratch_bytes);
            memory_manager().set_budget(budget_bytes - scratch_bytes);
            _width     = width;
            _height    = height;
            _tile_grid = *grid;
            return;
        }
        // With many threads the scratch may exceed the budget, but a smaller tile occupies fewer of them.
        const size_t tensor_bytes = scratch_bytes < budget_bytes ? budget_bytes - scratch_bytes : 0;
        constraints.max_pixel_count =
            std::clamp(tensor_bytes / _planned_bytes_per_pixel, grid->get_tile_pixel_count() * 7 / 8,
                       grid->get_tile_pixel_count() - 1);
    }
    throw std::runtime_error(
        std::format("the memory budget of {} bytes is too small for the smallest tile", budget_bytes));
}

Bitmap Upscaler::run(const Bitmap &image, const ProgressCallback &report_progress)
{
    if (image.width() != _width || image.height() != _height)
    {
        throw std::invalid_argument(std::format("the image is {}x{}, but the network is configured for {}x{}",
                                                image.width(), image.height(), _width, _height));
    }
    // The network has no alpha channel, so that one is resampled.
    Bitmap result = image.has_alpha() ? resize_bicubic(image, _width * factor, _height * factor)
                                      : Bitmap(_width * factor, _height * factor, image.channels());
    size_t finished_tile_count = 0;
    report_progress(finished_tile_count, _tile_grid.get_tile_count());
    for (const TileSpan &row : _tile_grid.y.spans)
    {
        for (const TileSpan &column : _tile_grid.x.spans)
        {
            run_tile(image, column, row, result);
            report_progress(++finished_tile_count, _tile_grid.get_tile_count());
        }
    }
    return result;
}

void Upscaler::run_tile(const Bitmap &image, const TileSpan &column, const TileSpan &row, Bitmap &result)
{
    const int    left = column.origin - margin;
    const int    top  = row.origin - margin;
    const Bitmap enlarged =
        run_layers(to_rgb(crop(image, _tile_grid.x.tile_length, _tile_grid.y.tile_length, left, top)));

    const auto to_result_coordinate = [](int coordinate, int length)
    { return std::clamp(coordinate - margin, 0, length) * factor; };
    const int x_begin = to_result_coordinate(column.core_begin, _width);
    const int x_end   = to_result_coordinate(column.core_end, _width);
    for (int y = to_result_coordinate(row.core_begin, _height);
         y < to_result_coordinate(row.core_end, _height); ++y)
    {
        for (int x = x_begin; x < x_end; ++x)
        {
            write_colour(enlarged.pixel(x - left * factor, y - top * factor), x, y, result);
        }
    }
}
} // namespace examples
