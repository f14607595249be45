#pragma once

#include "arm_compute/core/CPP/ICPPKernel.h"
#include "arm_compute/core/Export.h"

#include <functional>
#include <limits>
#include <vector>

namespace arm_compute
{
/// Runs workloads on threads. To run the library on your own thread pool, override the three pure virtual
/// functions and pass the object to Scheduler::set() or Session::set_scheduler(). Several threads may submit
/// work concurrently.
class TIDEPOOL_EXPORT IScheduler
{
public:
    enum class StrategyHint
    {
        STATIC, ///< One partition per thread.
        DYNAMIC ///< More partitions than threads.
    };

    /// How to split a kernel's window.
    class Hints
    {
    public:
        /// `threshold` is the partition count for DYNAMIC, or 0 to let the scheduler choose.
        Hints(unsigned int split_dimension, StrategyHint strategy = StrategyHint::STATIC, int threshold = 0)
            : _split_dimension(split_dimension), _strategy(strategy), _threshold(threshold)
        {
        }

        unsigned int split_dimension() const { return _split_dimension; }
        StrategyHint strategy() const { return _strategy; }
        int          threshold() const { return _threshold; }

    private:
        unsigned int _split_dimension;
        StrategyHint _strategy;
        int          _threshold;
    };

    /// As a split dimension, lets the scheduler choose.
    static constexpr unsigned int split_dimensions_all = std::numeric_limits<unsigned int>::max();

    using Workload = std::function<void(const ThreadInfo &)>;
    /// Maps a thread index and the core count to the core index for that thread.
    using BindFunc = std::function<int(int, int)>;

    virtual ~IScheduler() = default;

    /// A `num_threads` of 0 selects num_threads_hint().
    virtual void         set_num_threads(unsigned int num_threads) = 0;
    virtual unsigned int num_threads() const                       = 0;

    /// Throws unless the scheduler can pin its threads.
    virtual void set_num_threads_with_affinity(unsigned int num_threads, BindFunc bind);

    /// Returns the core count of the calling thread's affinity mask, before any pinning by this library,
    /// limited to the CPU quota of the process's cgroup, rounded up.
    unsigned int num_threads_hint() const;

    // These block until all the work is done, and rethrow its first exception.
    virtual void schedule(ICPPKernel *kernel, const Hints &hints);
    virtual void schedule_op(ICPPKernel *kernel, const Hints &hints, const Window &window,
                             ITensorPack &tensors);
    virtual void run_tagged_workloads(std::vector<Workload> &workloads, const char *tag);

    /// Calls `work` once with each index in [0, count). The library's functions submit their work this way;
    /// the calls never wait for each other, so they may also run sequentially.
    virtual void run_numbered(unsigned int count, const std::function<void(unsigned int)> &work);

protected:
    virtual void run_workloads(std::vector<Workload> &workloads) = 0;

    /// Partitions `window` and runs each partition: with run_op() if `tensors` is not empty, otherwise with
    /// run().
    void schedule_common(ICPPKernel *kernel, const Hints &hints, const Window &window, ITensorPack &tensors);
};
} // namespace arm_compute
