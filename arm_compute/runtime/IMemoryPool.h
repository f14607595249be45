#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/core/LifetimeTracked.h"
#include "arm_compute/runtime/Types.h"

#include <memory>

namespace arm_compute
{
/// Memory for one group at a time.
///
/// A pool that overrides blocks() and resize() adapts to changing shapes, and counts towards statistics and
/// budgets. Any other has a fixed size, and acquire() throws if a plan exceeds it.
class TIDEPOOL_EXPORT IMemoryPool : public LifetimeTracked
{
public:
    virtual ~IMemoryPool() = default;

    /// Binds each of `handles` to its offset or blob.
    virtual void acquire(MemoryMappings &handles) = 0;

    /// Clears each handle.
    virtual void release(MemoryMappings &handles) = 0;

    virtual MappingType mapping_type() const = 0;

    /// Creates another pool of the same size.
    virtual std::unique_ptr<IMemoryPool> duplicate() = 0;

    /// Returns the allocated blocks, or null if the pool cannot be resized.
    virtual const Blocks *blocks() const { return nullptr; }

    /// Reallocates the pool to `blocks`, freeing before it allocates. It is never called while a group holds
    /// the pool.
    virtual void resize(const Blocks & /*blocks*/) {}

    /// Creates the scratch pool, for functions that run while this pool is held. A resizable one may start
    /// empty.
    virtual std::unique_ptr<IMemoryPool> make_scratch_pool() { return duplicate(); }

    /// False while shrinking would free memory that is in use, or that could not be reallocated.
    virtual bool can_shrink() const { return true; }
};
} // namespace arm_compute
