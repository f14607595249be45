#pragma once

#include "arm_compute/runtime/CPP/CPPScheduler.h"
#include "arm_compute/runtime/Scheduler.h"

#include <algorithm>
#include <cstdint>

namespace arm_compute
{
/// `scheduler`, or the global scheduler if it is null.
inline IScheduler &resolve_scheduler(IScheduler *scheduler)
{
    return scheduler != nullptr ? *scheduler : Scheduler::get();
}

/// The thread count of resolve_scheduler(), clamped because a custom scheduler may return any value.
inline int get_thread_count(IScheduler *scheduler = nullptr)
{
    return static_cast<int>(std::clamp(resolve_scheduler(scheduler).num_threads(), 1U, unsigned{INT16_MAX}));
}

/// A thread pool of `thread_count` threads, or null, for the global scheduler, if that is 0.
inline std::shared_ptr<IScheduler> create_scheduler(unsigned int thread_count)
{
    if (thread_count == 0)
    {
        return nullptr;
    }
    auto scheduler = std::make_shared<CPPScheduler>();
    scheduler->set_num_threads(thread_count);
    return scheduler;
}
} // namespace arm_compute
