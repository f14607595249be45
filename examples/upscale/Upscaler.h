// Doubles the size of images with a small network, on the CPU or on OpenCL.
#pragma once

#include "arm_compute/graph/Model.h"
#include "arm_compute/runtime/MemoryGroup.h"
#include "examples/common/Formats.h"
#include "examples/upscale/TileGrid.h"

#include <filesystem>
#include <functional>
#include <memory>

namespace examples
{
class Upscaler
{
public:
    static constexpr int    factor               = 2;
    static constexpr size_t default_budget_bytes = size_t{256} << 20;

    /// Is called before the first tile and after each one.
    using ProgressCallback = std::function<void(size_t finished_tile_count, size_t tile_count)>;

    static std::unique_ptr<Upscaler> create(
        const std::filesystem::path &weights,
        arm_compute::graph::Device   device = arm_compute::graph::Device::Cpu);

    virtual ~Upscaler() = default;

    /// Shapes every layer for inputs of this size and plans their memory. If the pools would need more than
    /// `budget_bytes`, it shapes them for the tiles of such an input instead. Throws if no tile fits.
    void configure(int width, int height, size_t budget_bytes = default_budget_bytes);

    /// Enlarges an image of the configured size. The result has the same channels, and does not depend on the
    /// tiles.
    Bitmap run(const Bitmap &image, const ProgressCallback &report_progress = [](size_t, size_t) {});

    const TileGrid &get_tile_grid() const { return _tile_grid; }

    /// The manager and the group of the tensors between layers.
    virtual arm_compute::IMemoryManager    &memory_manager() const = 0;
    virtual const arm_compute::MemoryGroup &memory_group() const   = 0;
    /// The manager of the layers' scratch.
    virtual arm_compute::IMemoryManager &get_scratch_manager() const = 0;

private:
    // For one RGB tile, with nothing done about its edges.
    virtual void   configure_layers(int width, int height) = 0;
    virtual Bitmap run_layers(const Bitmap &rgb)           = 0;
    /// Packs the weights, which changes how much scratch the layers need.
    virtual void prepare_layers() = 0;

    /// Packs the weights, and measures `_planned_bytes_per_pixel`.
    void calibrate_memory();
    void run_tile(const Bitmap &image, const TileSpan &column, const TileSpan &row, Bitmap &result);

    size_t _planned_bytes_per_pixel = 0;
    /// The configured size, which is 0 after configure() has failed.
    int _width  = 0;
    int _height = 0;
    /// Covers the image with its margin.
    TileGrid _tile_grid;
};
} // namespace examples
