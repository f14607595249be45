#pragma once

#include "src/core/TensorDesc.h"
#include "src/runtime/Operator.h"

#include <functional>

namespace arm_compute::cpu
{
/// A parallel loop over task indices, with work stealing and per-worker scratch memory.
///
/// Each worker starts on its own contiguous range of indices, so that consecutive layers find the same image
/// region in its cache. It then steals tasks from the other workers' ranges.
class ParallelFor
{
public:
    /// The number of workers, at most `thread_count`, that is worth waking for about `cycles` of work.
    static int choose_worker_count(double cycles, int thread_count);

    /// A loop of `count` tasks with choose_worker_count() workers.
    static ParallelFor for_cost(Index count, double cycles, int thread_count, std::size_t scratch_bytes = 0)
    {
        return {count, choose_worker_count(cycles, thread_count), scratch_bytes};
    }

    ParallelFor() = default;
    ParallelFor(Index count, int worker_count, std::size_t scratch_bytes = 0);

    std::size_t workspace_bytes() const { return (_worker_count - 1) * _scratch_stride + _scratch_bytes; }

    /// Calls `callback(task, scratch)` for each task index, and returns when all have finished.
    template <typename Callback>
    void run(const RunContext &context, const Callback &callback) const
    {
        run_erased(context, std::cref(callback));
    }

private:
    void run_erased(const RunContext &context, const std::function<void(Index, View)> &callback) const;

    Index       _count          = 0;
    int         _worker_count   = 1;
    std::size_t _scratch_bytes  = 0;
    std::size_t _scratch_stride = 0;
};

/// Partitions of a contiguous axis are multiples of this, which limits false sharing.
constexpr Index floats_per_cache_line = 16;

/// An extent divided into chunks of nearly equal size.
struct Partition
{
    Partition() = default;

    /// Chunks have at most about `max_size` elements. All but the last are a multiple of `alignment`.
    Partition(Index total, Index max_size, Index alignment = 1)
        : extent(total),
          size(round_up(divide_up(std::max<Index>(total, 1),
                                  std::max<Index>(divide_up(total, std::max<Index>(max_size, 1)), 1)),
                        alignment)),
          count(divide_up(total, size))
    {
    }

    Index begin(Index chunk) const { return chunk * size; }
    Index length(Index chunk) const { return std::min(size, extent - begin(chunk)); }

    Range range(Index chunk) const { return {begin(chunk), begin(chunk) + length(chunk)}; }

    Index extent = 0;
    Index size   = 1;
    Index count  = 0;
};

/// The chunk of each partition that belongs to `task`. The last partition varies fastest.
template <typename... Partitions>
std::array<Range, sizeof...(Partitions)> get_task_ranges(Index task, const Partitions &...partitions)
{
    Index tasks_per_chunk = (partitions.count * ...);
    return {partitions.range(task / (tasks_per_chunk /= partitions.count) % partitions.count)...};
}
} // namespace arm_compute::cpu
