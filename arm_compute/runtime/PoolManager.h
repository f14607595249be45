#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/runtime/IPoolManager.h"

#include <atomic>
#include <cstdint>
#include <list>
#include <thread>

namespace arm_compute
{
/// Reuses pools in LIFO order, as the most recently released one is the most likely to be in cache.
class TIDEPOOL_EXPORT PoolManager : public IPoolManager
{
public:
    /// Blocks until a pool is free. Throws instead of deadlocking: if there are no pools, or if each is held
    /// by this thread, by a thread that is itself deadlocked on any manager, or by a thread of the parent
    /// process before a fork.
    IMemoryPool *lock_pool() override;
    void         unlock_pool(IMemoryPool *pool) override;

    void register_pool(std::unique_ptr<IMemoryPool> pool) override;

    // These two throw while any pool is held.
    std::unique_ptr<IMemoryPool> release_pool() override;
    void                         clear_pools() override;

    std::size_t num_pools() const override;

private:
    struct Entry
    {
        std::unique_ptr<IMemoryPool> pool;
        std::thread::id              holder;
        unsigned int                 holder_fork_generation = 0;
    };

    bool can_become_available(std::uint64_t search) const;
    void notify_waiters();
    void require_all_free(const char *call) const;

    std::list<Entry> _free;
    std::list<Entry> _held;
    /// Waiters sleep on it. A condition variable would keep a record of waiters that a forked child lacks.
    std::atomic<std::uint32_t> _change_count{0};
    mutable std::uint64_t      _last_search = 0;
};
} // namespace arm_compute
