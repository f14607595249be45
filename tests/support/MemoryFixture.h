// Tensors, managers and a small network for the tests of the runtime.
#pragma once

#include "arm_compute/runtime/Allocator.h"
#include "arm_compute/runtime/MemoryManagerOnDemand.h"
#include "arm_compute/runtime/NEON/NEFunctions.h"
#include "arm_compute/runtime/Scheduler.h"

#include <optional>
#include <vector>

namespace arm_compute::test::runtime_fixture
{
using Values = std::vector<float>;

inline const PadStrideInfo          same_padding(1, 1, 1, 1);
inline const ActivationLayerInfo    relu(ActivationFunction::RELU);
inline const ActivationLayerInfo    multiply_by_two(ActivationFunction::LINEAR, 2, 0);
inline const NormalizationLayerInfo cross_map_normalization(NormType::CROSS_MAP, 3);

TensorInfo make_f32_info(const TensorShape &shape);

/// An F32 tensor with no memory.
Tensor make_unallocated_tensor(const TensorShape &shape);

/// An allocated F32 tensor that holds generate_pattern(shape, seed).
Tensor make_filled_tensor(const TensorShape &shape, unsigned int seed = 0);

/// Small multiples of 1/8, whose sums and products are exact.
Values generate_pattern(const TensorShape &shape, unsigned int seed = 0);
Values scale_values(Values values, float factor);

void   write_pattern(ITensor &tensor, unsigned int seed = 0);
Values read_values(const ITensor &tensor);

/// Initializes `tensor` and gives it a lifetime in `group` that overlaps no later one.
void manage_and_allocate(MemoryGroup &group, Tensor &tensor, const TensorShape &shape);

/// Counts the bytes of its regions, which may outlive it, and can fail one allocation.
class CountingAllocator final : public Allocator
{
public:
    struct Counts
    {
        std::size_t held    = 0;
        std::size_t peak    = 0;
        std::size_t regions = 0; ///< Calls of make_region().
    };

    std::unique_ptr<IMemoryRegion> make_region(std::size_t size, std::size_t alignment) override;

    const Counts &counts() const { return *_counts; }

    /// The zero-based index of the make_region() call that returns null.
    std::optional<std::size_t> failing_region_index;

private:
    std::shared_ptr<Counts> _counts = std::make_shared<Counts>();
};

/// A manager with the library's lifetime manager for `type`, and no pools yet.
std::shared_ptr<MemoryManagerOnDemand> make_manager(MappingType type = MappingType::OFFSETS);

/// Sets the scheduler's thread count for the length of a scope.
class ScopedThreadCount
{
public:
    explicit ScopedThreadCount(unsigned int threads) { Scheduler::get().set_num_threads(threads); }
    ScopedThreadCount(const ScopedThreadCount &)            = delete;
    ScopedThreadCount &operator=(const ScopedThreadCount &) = delete;
    ~ScopedThreadCount() { Scheduler::get().set_num_threads(_previous_count); }

private:
    unsigned int _previous_count = Scheduler::get().num_threads();
};

/// x = relu(convolution(input)) and output = x + normalization(x), on square images. One group manages all
/// four images, of which three are alive at a time.
struct ResidualNetwork
{
    static constexpr unsigned int channels = 4;

    /// The result with no memory manager.
    static Values compute_expected(unsigned int side, unsigned int seed = 0);

    static std::size_t get_image_bytes(std::size_t side) { return side * side * channels * sizeof(float); }

    ResidualNetwork(const std::shared_ptr<IMemoryManager> &image_manager,
                    const std::shared_ptr<IMemoryManager> &workspace_manager);

    void plan(unsigned int side);
    void run_functions();
    /// Acquires the group, fills the input, runs and releases.
    Values run(unsigned int seed = 0);

    MemoryGroup          group;
    Tensor               weights = make_filled_tensor(TensorShape(3, 3, channels, channels), 1);
    Tensor               input;
    Tensor               convolved;
    Tensor               normalized;
    Tensor               output;
    NEConvolutionLayer   convolution;
    NEActivationLayer    activation;
    NENormalizationLayer normalization;
    NEArithmeticAddition addition;
};
} // namespace arm_compute::test::runtime_fixture
