// What both example networks need around their layers: pooled memory, and pixels as tensors.
#pragma once

#include "arm_compute/runtime/MemoryManagerOnDemand.h"
#include "arm_compute/runtime/Tensor.h"
#include "examples/common/Formats.h"

#include <array>
#include <memory>
#include <span>

namespace examples
{
/// A manager with one pool, which starts empty and grows whenever a plan needs more, from the host or from
/// `allocator`, which must outlive it.
std::shared_ptr<arm_compute::MemoryManagerOnDemand> make_memory_manager();
std::shared_ptr<arm_compute::MemoryManagerOnDemand> make_memory_manager(arm_compute::IAllocator &allocator);

/// Describes one RGB image in float32 and NHWC.
arm_compute::TensorInfo make_rgb_info(int width, int height);

/// The elements of a float32 tensor that has memory and no padding.
std::span<float> get_values(const arm_compute::ITensor &tensor);

/// How a network sees colours: it is given (byte / 255 - mean) / deviation.
struct ColourScale
{
    std::array<float, 3> mean;
    std::array<float, 3> deviation;
};

/// Fills a tensor, described by make_rgb_info(), from an RGB image of the same size.
void write_pixels(const Bitmap &rgb, const ColourScale &scale, arm_compute::ITensor &tensor);

/// The inverse of write_pixels().
Bitmap read_pixels(const arm_compute::ITensor &tensor, const ColourScale &scale);
} // namespace examples
