#include "src/cpu/ParallelFor.h"

#include "src/runtime/HostMemory.h"
#include "src/runtime/scheduler/ThreadCount.h"

#include <atomic>

namespace arm_compute::cpu
{
namespace
{
/// About three times the fork-join cost of threads that are awake.
constexpr double min_cycles_per_worker = 15'000;

/// Additional workers share these queues.
constexpr int max_queue_count = 64;

struct alignas(default_alignment) TaskQueue
{
    std::atomic<Index> next;
    Index              end;
};
} // namespace

int ParallelFor::choose_worker_count(double cycles, int thread_count)
{
    return static_cast<int>(std::clamp<double>(cycles / min_cycles_per_worker, 1, thread_count));
}

ParallelFor::ParallelFor(Index count, int worker_count, std::size_t scratch_bytes)
    : _count(count), _worker_count(static_cast<int>(std::clamp<Index>(count, 1, worker_count))),
      _scratch_bytes(scratch_bytes),
      _scratch_stride(round_up(static_cast<Index>(scratch_bytes), default_alignment))
{
}

void ParallelFor::run_erased(const RunContext                       &context,
                             const std::function<void(Index, View)> &callback) const
{
    if (_worker_count == 1)
    {
        for (Index task = 0; task < _count; ++task)
        {
            callback(task, context.workspace);
        }
        return;
    }

    const int                              queue_count = std::min(_worker_count, max_queue_count);
    std::array<TaskQueue, max_queue_count> queues;
    for (int index = 0; index < queue_count; ++index)
    {
        queues[index].next.store(_count * index / queue_count, std::memory_order_relaxed);
        queues[index].end = _count * (index + 1) / queue_count;
    }
    const auto run_worker = [&](unsigned int worker)
    {
        const View scratch = context.workspace + worker * _scratch_stride;
        for (int attempt = 0; attempt < queue_count; ++attempt)
        {
            TaskQueue &queue = queues[(worker + attempt) % queue_count];
            for (Index task = queue.next++; task < queue.end; task = queue.next++)
            {
                callback(task, scratch);
            }
        }
    };
    resolve_scheduler(context.scheduler).run_numbered(_worker_count, std::cref(run_worker));
}
} // namespace arm_compute::cpu
