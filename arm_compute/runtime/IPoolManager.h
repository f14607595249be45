#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/runtime/IMemoryPool.h"

#include <cstddef>
#include <memory>

namespace arm_compute
{
/// Owns pools and grants exclusive access to them. Groups on different threads call it concurrently.
class TIDEPOOL_EXPORT IPoolManager
{
public:
    virtual ~IPoolManager() = default;

    /// Returns a pool for exclusive use until unlock_pool().
    virtual IMemoryPool *lock_pool()                    = 0;
    virtual void         unlock_pool(IMemoryPool *pool) = 0;

    virtual void register_pool(std::unique_ptr<IMemoryPool> pool) = 0;

    /// Removes and returns one pool, or null if there are none.
    virtual std::unique_ptr<IMemoryPool> release_pool() = 0;

    virtual void        clear_pools()     = 0;
    virtual std::size_t num_pools() const = 0;
};
} // namespace arm_compute
