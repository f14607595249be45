#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/runtime/IScheduler.h"

namespace arm_compute
{
/// Runs everything on the calling thread.
class TIDEPOOL_EXPORT SingleThreadScheduler final : public IScheduler
{
public:
    void         set_num_threads(unsigned int /*num_threads*/) override {}
    unsigned int num_threads() const override { return 1; }

protected:
    void run_workloads(std::vector<Workload> &workloads) override
    {
        for (const Workload &workload : workloads)
        {
            workload(ThreadInfo{});
        }
    }
};
} // namespace arm_compute
