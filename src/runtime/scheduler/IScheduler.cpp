#include "arm_compute/runtime/IScheduler.h"

#include "src/core/ErrorFormat.h"
#include "src/platform/CpuQuota.h"
#include "src/runtime/scheduler/ThreadPool.h"

#include <algorithm>

namespace arm_compute
{
namespace
{
/// Enough that a slow chunk does not delay the other threads for long.
constexpr std::size_t dynamic_chunks_per_thread = 4;

std::size_t find_longest_dimension(const Window &window)
{
    std::size_t longest = 0;
    for (std::size_t dimension = 1; dimension < MAX_DIMS; ++dimension)
    {
        longest = window.num_iterations(dimension) >= window.num_iterations(longest) ? dimension : longest;
    }
    return longest;
}

ICPPKernel &require_kernel(ICPPKernel *kernel)
{
    TIDEPOOL_THROW_IF(kernel == nullptr, "schedule: the kernel is null");
    return *kernel;
}
} // namespace

void IScheduler::set_num_threads_with_affinity(
    unsigned int /*num_threads*/, BindFunc /*bind*/) // NOLINT(performance-unnecessary-value-param)
{
    throw_error("set_num_threads_with_affinity: this scheduler cannot pin its threads");
}

unsigned int IScheduler::num_threads_hint() const
{
    const unsigned int core_count = std::max(ThreadPool::get_usable_cores().count_cpus(), 1U);
    return std::min(core_count, platform::read_cpu_quota().value_or(core_count));
}

void IScheduler::schedule(ICPPKernel *kernel, const Hints &hints)
{
    ITensorPack no_tensors;
    schedule_common(kernel, hints, require_kernel(kernel).window(), no_tensors);
}

void IScheduler::schedule_op(ICPPKernel *kernel, const Hints &hints, const Window &window,
                             ITensorPack &tensors)
{
    schedule_common(kernel, hints, window, tensors);
}

void IScheduler::run_tagged_workloads(std::vector<Workload> &workloads, const char * /*tag*/)
{
    run_workloads(workloads);
}

void IScheduler::run_numbered(unsigned int count, const std::function<void(unsigned int)> &work)
{
    std::vector<Workload> workloads;
    workloads.reserve(count);
    for (unsigned int index = 0; index < count; ++index)
    {
        workloads.emplace_back([&work, index](const ThreadInfo &) { work(index); });
    }
    run_tagged_workloads(workloads, "tidepool");
}

void IScheduler::schedule_common(ICPPKernel *kernel, const Hints &hints, const Window &window,
                                 ITensorPack &tensors)
{
    const std::size_t dimension   = hints.split_dimension() == split_dimensions_all
                                        ? find_longest_dimension(window)
                                        : hints.split_dimension();
    std::size_t       chunk_count = std::max(num_threads(), 1U);
    if (hints.strategy() == StrategyHint::DYNAMIC)
    {
        chunk_count = hints.threshold() > 0 ? hints.threshold() : chunk_count * dynamic_chunks_per_thread;
    }
    chunk_count = std::min(require_kernel(kernel).is_parallelisable() ? chunk_count : 1,
                           window.num_iterations(dimension));

    std::vector<Workload> workloads;
    for (std::size_t chunk_index = 0; chunk_index < chunk_count; ++chunk_index)
    {
        const auto run_chunk = [&, chunk_index](const ThreadInfo &thread)
        {
            const Window chunk = window.split_window(dimension, chunk_index, chunk_count);
            tensors.empty() ? kernel->run(chunk, thread) : kernel->run_op(tensors, chunk, thread);
        };
        workloads.emplace_back(run_chunk);
    }
    run_tagged_workloads(workloads, kernel->name());
}
} // namespace arm_compute
