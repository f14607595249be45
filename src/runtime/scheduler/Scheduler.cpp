#include "arm_compute/runtime/Scheduler.h"

#include "arm_compute/runtime/CPP/CPPScheduler.h"
#include "arm_compute/runtime/SingleThreadScheduler.h"
#include "src/core/ErrorFormat.h"
#include "src/platform/Singleton.h"

namespace arm_compute
{
namespace
{
constinit Scheduler::Type selected_type = Scheduler::Type::CPP;

std::shared_ptr<IScheduler> &get_custom_scheduler()
{
    return platform::get_singleton([] { return std::shared_ptr<IScheduler>(); });
}
} // namespace

IScheduler &Scheduler::get()
{
    if (selected_type == Type::CUSTOM)
    {
        return *get_custom_scheduler();
    }
    if (selected_type == Type::ST)
    {
        return platform::get_singleton([] { return SingleThreadScheduler(); });
    }
    return CPPScheduler::get();
}

void Scheduler::set(Type type)
{
    TIDEPOOL_THROW_IF(!is_available(type), "Scheduler::set: no custom scheduler has been given");
    selected_type = type;
}

void Scheduler::set(std::shared_ptr<IScheduler> scheduler)
{
    TIDEPOOL_THROW_IF(scheduler == nullptr, "Scheduler::set: the scheduler is null");
    get_custom_scheduler() = std::move(scheduler);
    selected_type          = Type::CUSTOM;
}

Scheduler::Type Scheduler::get_type()
{
    return selected_type;
}

bool Scheduler::is_available(Type type)
{
    return type != Type::CUSTOM || get_custom_scheduler() != nullptr;
}
} // namespace arm_compute
