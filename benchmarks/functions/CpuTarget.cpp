#include "benchmarks/functions/Target.h"

#include "arm_compute/runtime/NEON/InstructionSet.h"
#include "arm_compute/runtime/Scheduler.h"
#include "benchmarks/Stopwatch.h"

#include <cstring>
#include <memory>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "benchmarks/functions/CpuTarget.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace benchmarks::HWY_NAMESPACE
{
/// Returns the number of multiply-adds done.
double multiply_add(float factor, int steps)
{
    namespace hn = hwy::HWY_NAMESPACE;
    constexpr hn::ScalableTag<float> tag;
    constexpr int                    chains = 12;
    hn::Vec<decltype(tag)>           accumulators[chains];
    for (int chain = 0; chain < chains; ++chain)
    {
        accumulators[chain] = hn::Set(tag, static_cast<float>(chain));
    }
    for (int step = 0; step < steps; ++step)
    {
#pragma GCC unroll 12
        for (auto &accumulator : accumulators)
        {
            accumulator = hn::MulAdd(accumulator, hn::Set(tag, factor), hn::Set(tag, factor));
        }
    }
    float total = 0;
#pragma GCC unroll 12
    for (const auto &accumulator : accumulators)
    {
        total += hn::GetLane(accumulator);
    }
    [[maybe_unused]] volatile float sink = total;
    return chains * static_cast<double>(hn::Lanes(tag)) * steps;
}
} // namespace benchmarks::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace benchmarks
{
HWY_EXPORT(multiply_add);

std::string start_target()
{
    arm_compute::Scheduler::get().set_num_threads(1);
    return std::string("One thread, ").append(arm_compute::instruction_set());
}

double measure_seconds(const std::function<void()> &work)
{
    return measure_milliseconds(work) / 1000;
}

void fill_with(Tensor &tensor, std::span<const std::byte> pattern)
{
    const std::size_t bytes = tensor.info()->total_size();
    for (std::size_t offset = 0; offset < bytes; offset += pattern.size())
    {
        std::memcpy(tensor.buffer() + offset, pattern.data(), std::min(pattern.size(), bytes - offset));
    }
}

std::vector<float> read_floats(Tensor &tensor)
{
    const auto *const first = reinterpret_cast<const float *>(tensor.buffer());
    return {first, first + tensor.info()->tensor_shape().total_size()};
}

double run_multiply_adds()
{
    return HWY_DYNAMIC_DISPATCH(multiply_add)(0.5f, 200'000);
}

std::function<void()> make_copy(std::size_t bytes)
{
    using namespace arm_compute;
    // Tensors, so that the memory is aligned and paged as a function's is.
    const std::size_t half     = bytes / 2;
    const auto        allocate = [half]
    {
        auto tensor = std::make_shared<Tensor>();
        tensor->allocator()->init(TensorInfo(TensorShape(half), 1, DataType::U8));
        tensor->allocator()->allocate();
        std::memset(tensor->buffer(), 1, half);
        return tensor;
    };
    return [half, src = allocate(), dst = allocate()] { std::memcpy(dst->buffer(), src->buffer(), half); };
}
} // namespace benchmarks
#endif
