#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/core/ITensorPack.h"
#include "arm_compute/core/Window.h"

namespace arm_compute
{
/// Identifies the scheduler thread that runs a workload.
struct TIDEPOOL_EXPORT ThreadInfo
{
    int thread_id   = 0;
    int num_threads = 1;
};

/// A user-defined kernel. A scheduler partitions its window and runs the partitions on several threads.
class TIDEPOOL_EXPORT ICPPKernel
{
public:
    virtual ~ICPPKernel() = default;

    virtual const char *name() const = 0;

    /// Called by IScheduler::schedule().
    virtual void run(const Window &, const ThreadInfo &) { ARM_COMPUTE_ERROR_VAR("%s has no run()", name()); }

    /// Called by IScheduler::schedule_op().
    virtual void run_op(ITensorPack &, const Window &, const ThreadInfo &)
    {
        ARM_COMPUTE_ERROR_VAR("%s has no run_op()", name());
    }

    virtual bool is_parallelisable() const { return true; }

    const Window &window() const { return _window; }

protected:
    void configure(const Window &window) { _window = window; }

private:
    Window _window;
};
} // namespace arm_compute
