#pragma once

#include "arm_compute/core/Export.h"

#include <memory>

namespace arm_compute
{
namespace gpu
{
class TuningTable;
}

/// The base class through which CLScheduler accepts a CLTuner. It cannot have other implementations.
class TIDEPOOL_EXPORT ICLTuner
{
public:
    virtual ~ICLTuner() = default;

    ICLTuner(const ICLTuner &)            = delete;
    ICLTuner &operator=(const ICLTuner &) = delete;

private:
    friend class CLScheduler;
    friend class CLTuner;

    ICLTuner();

    std::shared_ptr<gpu::TuningTable> _tuning;
};
} // namespace arm_compute
