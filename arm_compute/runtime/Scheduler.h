#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/runtime/IScheduler.h"

#include <memory>

namespace arm_compute
{
/// The global scheduler of the CPU functions. Replace it only while none is running.
class TIDEPOOL_EXPORT Scheduler
{
public:
    enum class Type
    {
        ST,    ///< SingleThreadScheduler.
        CPP,   ///< CPPScheduler, the default.
        OMP,   ///< Also CPPScheduler.
        CUSTOM ///< The scheduler last passed to set().
    };

    static IScheduler &get();

    /// Throws unless is_available(type).
    static void set(Type type);
    /// Installs `scheduler`, and keeps it alive until the next call of this overload. The last one is not
    /// destroyed at exit.
    static void set(std::shared_ptr<IScheduler> scheduler);

    static Type get_type();
    static bool is_available(Type type);

    Scheduler() = delete;
};
} // namespace arm_compute
