#include "arm_compute/runtime/CPP/CPPScheduler.h"

#include "src/core/ErrorFormat.h"
#include "src/platform/Singleton.h"
#include "src/runtime/scheduler/ThreadPool.h"

#include <algorithm>
#include <cstdlib>

namespace arm_compute
{
CPPScheduler::CPPScheduler()
    : _num_threads(resolve_thread_count(0)), _thread_pool(std::make_unique<ThreadPool>())
{
}

CPPScheduler::~CPPScheduler() = default;

CPPScheduler &CPPScheduler::get()
{
    return platform::get_singleton(
        []
        {
            // If the library is being unloaded, its workers must not outlive its code.
            std::atexit([] { get()._thread_pool->stop_if_idle(); });
            return CPPScheduler();
        });
}

void CPPScheduler::set_num_threads(unsigned int num_threads)
{
    _num_threads = resolve_thread_count(num_threads);
}

void CPPScheduler::set_num_threads_with_affinity(unsigned int num_threads, BindFunc bind)
{
    const unsigned int count = resolve_thread_count(num_threads);
    const auto core_count    = static_cast<int>(std::max(ThreadPool::get_usable_cores().count_cpus(), 1U));
    // A new pool, so that a rejected core leaves the old one unchanged. The caller is pinned last.
    auto thread_pool = std::make_unique<ThreadPool>();
    for (unsigned int thread = count; thread-- > 0;)
    {
        if (const int core = bind(static_cast<int>(thread), core_count); core >= 0)
        {
            thread_pool->pin_thread(thread, core);
        }
    }
    _thread_pool = std::move(thread_pool);
    _num_threads = count;
}

void CPPScheduler::run_numbered(unsigned int count, const std::function<void(unsigned int)> &work)
{
    _thread_pool->run(count, num_threads(), work);
}

void CPPScheduler::run_workloads(std::vector<Workload> &workloads)
{
    const auto threads = static_cast<unsigned int>(std::min<std::size_t>(num_threads(), workloads.size()));
    std::atomic<std::size_t> next{threads};
    const auto               work = [&](unsigned int thread)
    {
        for (std::size_t index = thread; index < workloads.size(); index = next++)
        {
            workloads[index]({static_cast<int>(thread), static_cast<int>(threads)});
        }
    };
    run_numbered(threads, work);
}

unsigned int CPPScheduler::resolve_thread_count(unsigned int num_threads) const
{
    TIDEPOOL_THROW_IF(num_threads > max_threads, "set_num_threads: {} is above the limit of {} threads",
                      num_threads, max_threads);
    return num_threads != 0 ? num_threads : std::min(num_threads_hint(), max_threads);
}
} // namespace arm_compute
