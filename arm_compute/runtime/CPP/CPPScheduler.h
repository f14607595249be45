#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/runtime/IScheduler.h"

#include <atomic>
#include <memory>

namespace arm_compute
{
class ThreadPool;

/// The default scheduler: a thread pool of initially num_threads_hint() threads, whose idle workers sleep
/// within a millisecond. It serves one caller at a time; a concurrent caller runs its work on its own thread.
/// A forked child creates its own workers.
class TIDEPOOL_EXPORT CPPScheduler final : public IScheduler
{
public:
    static constexpr unsigned int max_threads = 1024;

    CPPScheduler();
    ~CPPScheduler() override;

    /// Returns the instance that Scheduler::get() returns by default.
    static CPPScheduler &get();

    void         set_num_threads(unsigned int num_threads) override;
    unsigned int num_threads() const override { return _num_threads; }

    /// Thread 0 is the caller. If `bind` returns a negative core, that thread's affinity is unchanged. Do not
    /// call this while work is running.
    void set_num_threads_with_affinity(unsigned int num_threads, BindFunc bind) override;

    void run_numbered(unsigned int count, const std::function<void(unsigned int)> &work) override;

protected:
    void run_workloads(std::vector<Workload> &workloads) override;

private:
    unsigned int resolve_thread_count(unsigned int num_threads) const;

    std::atomic<unsigned int>   _num_threads;
    std::unique_ptr<ThreadPool> _thread_pool;
};
} // namespace arm_compute
