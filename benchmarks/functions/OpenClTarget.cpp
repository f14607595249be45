#include "arm_compute/runtime/CL/CLScheduler.h"
#include "benchmarks/Stopwatch.h"
#include "benchmarks/functions/Target.h"

namespace benchmarks
{
using namespace arm_compute;

namespace
{
/// Runs that are queued before each wait, to amortize it.
constexpr int runs_per_sync = 10;

constexpr int chains = 16;
constexpr int steps  = 4096;

cl::Kernel make_multiply_adds()
{
    const cl::Program program(CLScheduler::get().context(), R"(
        kernel void multiply_add(float factor, int steps, global float16 *result)
        {
            float16 accumulators = (float16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15) + get_local_id(0);
        #pragma unroll 16
            for (int step = 0; step < steps; ++step)
            {
                accumulators = accumulators * factor + 1.0f;
            }
            if (result != 0)
            {
                *result = accumulators;
            }
        })",
                              true);
    cl::Kernel        kernel(program, "multiply_add");
    kernel.setArg(0, 0.5f);
    kernel.setArg(1, steps);
    kernel.setArg(2, cl::Buffer());
    return kernel;
}
} // namespace

std::string start_target()
{
    return CLKernelLibrary::get().get_device().getInfo<CL_DEVICE_NAME>();
}

double measure_seconds(const std::function<void()> &work)
{
    CLScheduler &scheduler = CLScheduler::get();
    const auto   run_all   = [&]
    {
        for (int run = 0; run < runs_per_sync; ++run)
        {
            work();
        }
        scheduler.sync();
    };
    scheduler.sync();
    return measure_milliseconds(run_all) / 1000 / runs_per_sync;
}

void fill_with(Tensor &tensor, std::span<const std::byte> pattern)
{
    const cl::CommandQueue &queue = CLScheduler::get().queue();
    const std::size_t       bytes = tensor.info()->total_size();
    queue.enqueueWriteBuffer(tensor.cl_buffer(), CL_TRUE, 0, std::min(bytes, pattern.size()), pattern.data());
    for (std::size_t offset = pattern.size(); offset < bytes; offset *= 2)
    {
        queue.enqueueCopyBuffer(tensor.cl_buffer(), tensor.cl_buffer(), 0, offset,
                                std::min(offset, bytes - offset));
    }
}

std::vector<float> read_floats(Tensor &tensor)
{
    std::vector<float> values(tensor.info()->tensor_shape().total_size());
    cl::copy(CLScheduler::get().queue(), tensor.cl_buffer(), values.begin(), values.end());
    return values;
}

double run_multiply_adds()
{
    static const cl::Kernel  kernel = make_multiply_adds();
    static const std::size_t work_item_count =
        std::size_t{2048} * CLKernelLibrary::get().get_device().getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>();
    CLScheduler::get().queue().enqueueNDRangeKernel(kernel, cl::NullRange, work_item_count);
    return static_cast<double>(work_item_count) * chains * steps;
}

std::function<void()> make_copy(std::size_t bytes)
{
    const std::size_t half = bytes / 2;
    const auto src = std::make_shared<cl::Buffer>(CLScheduler::get().context(), CL_MEM_READ_WRITE, half);
    const auto dst = std::make_shared<cl::Buffer>(CLScheduler::get().context(), CL_MEM_READ_WRITE, half);
    return [=] { CLScheduler::get().queue().enqueueCopyBuffer(*src, *dst, 0, 0, half); };
}
} // namespace benchmarks
