#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/runtime/IAllocator.h"
#include "arm_compute/runtime/ILifetimeManager.h"
#include "arm_compute/runtime/IPoolManager.h"
#include "arm_compute/runtime/Types.h"

#include <atomic>
#include <cstddef>
#include <memory>
#include <optional>

namespace arm_compute
{
namespace memory
{
class PoolAccounting;
}

/// Combines a lifetime manager, which plans memory, with a pool manager, which provides pools that fit the
/// plans. Thread-safe, also while groups are acquired.
class TIDEPOOL_EXPORT IMemoryManager
{
public:
    IMemoryManager();
    IMemoryManager(const IMemoryManager &)            = delete;
    IMemoryManager &operator=(const IMemoryManager &) = delete;
    virtual ~IMemoryManager();

    virtual ILifetimeManager *lifetime_manager() = 0;
    virtual IPoolManager     *pool_manager()     = 0;

    /// Creates max(1, num_pools) pools from `allocator`. Each concurrently acquired group needs one.
    virtual void populate(IAllocator &allocator, std::size_t num_pools) = 0;

    /// Frees the pools and keeps the plans.
    virtual void clear() = 0;

    /// Shrinks the pools, and the lifetime manager's high-water mark, to what the current plans need. A pool
    /// that is in use shrinks when it is released.
    void trim();

    /// Limits the total size of all pools to `bytes`; std::nullopt removes the limit. A plan, populate() or
    /// pool growth that would exceed it throws, stating the required bytes, and has no effect. This call
    /// trims if the pools hold more, and throws if the current plans need more.
    void set_budget(std::optional<std::size_t> bytes);

    std::optional<std::size_t> budget() const;

    MemoryStatistics statistics() const;

    /// Enables checked mode from each group's next acquire(). Dead and released bytes are filled with NaN and
    /// poisoned for AddressSanitizer, and a function that reads an overwritten tensor throws, naming it. The
    /// environment variable TIDEPOOL_CHECK_MEMORY=1 enables it for every manager.
    void enable_checks();

protected:
    memory::PoolAccounting &get_accounting() const { return *_accounting; }

private:
    friend class memory::Group;
    std::unique_ptr<memory::PoolAccounting> _accounting;
    std::atomic<bool>                       _is_checked{false};
};
} // namespace arm_compute
