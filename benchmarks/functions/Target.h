// What differs between the two programs that are built from this directory: one for a core of the CPU, and
// one with ON_OPENCL for a device.
#pragma once

#ifdef ON_OPENCL
#include "arm_compute/runtime/CL/CLFunctions.h"
#else
#include "arm_compute/runtime/NEON/NEFunctions.h"
#endif

#include <array>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace benchmarks
{
struct ImageSize
{
    std::int64_t width;
    std::int64_t height;
    std::int64_t channels;
    std::int64_t batch = 1;
};

#ifdef ON_OPENCL
using Backend = arm_compute::functions::Cl;
using Tensor  = arm_compute::CLTensor;

/// Bound by its launch, and two beyond the caches.
constexpr auto image_sizes = std::to_array<ImageSize>({{13, 9, 240}, {61, 47, 96, 128}, {640, 427, 12, 10}});
#else
using Backend = arm_compute::functions::Cpu;
using Tensor  = arm_compute::Tensor;

/// Within a core's own cache, within the shared one, and at or beyond its size.
constexpr auto image_sizes = std::to_array<ImageSize>({{13, 9, 240}, {61, 47, 96}, {640, 427, 12}});
#endif

/// Initializes the target, and returns its description.
std::string start_target();

/// The seconds for one run of `work`.
double measure_seconds(const std::function<void()> &work);

/// Fills `tensor` with repetitions of `pattern`.
void fill_with(Tensor &tensor, std::span<const std::byte> pattern);

std::vector<float> read_floats(Tensor &tensor);

/// Runs a loop of nothing but independent multiply-adds of floats, and returns how many it did.
double run_multiply_adds();

/// A copy that touches `bytes` in all, read and written together.
std::function<void()> make_copy(std::size_t bytes);
} // namespace benchmarks
