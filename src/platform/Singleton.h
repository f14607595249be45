// Process-wide objects that stay usable during exit() and after fork().
//
// A function-local static is neither. Its destructor runs while detached threads may still use it, and a
// child that is forked during its initialization waits for ever on the guard variable.
#pragma once

#include <atomic>
#include <memory>

namespace arm_compute::platform
{
/// Returns the one object for this type of `create`, so each lambda expression has its own. The object is
/// never destroyed. Threads that race on the first call may each call `create`; one result is kept.
template <typename Factory>
auto &get_singleton(Factory create)
{
    using Object = decltype(create());
    static constinit std::atomic<Object *> instance{nullptr};

    Object *existing = instance.load(std::memory_order_acquire);
    if (existing != nullptr)
    {
        return *existing;
    }
    // NOLINTNEXTLINE(modernize-make-unique): that would move the object, which may be immovable.
    std::unique_ptr<Object> created(new Object(create()));
    return instance.compare_exchange_strong(existing, created.get()) ? *created.release() : *existing;
}
} // namespace arm_compute::platform
