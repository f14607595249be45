#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/runtime/IAllocator.h"
#include "arm_compute/runtime/IMemoryGroup.h"
#include "arm_compute/runtime/IMemoryPool.h"
#include "arm_compute/runtime/Types.h"

#include <atomic>
#include <cstddef>
#include <memory>

namespace arm_compute
{
/// Computes a group's mappings from a lifetime set (see MemoryGroup), and creates pools that fit them.
///
/// A MemoryGroup reports a lifetime set only once it is complete: every start and end in order, with
/// register_group() before each start. Sets never interleave, and calls on one manager are never concurrent,
/// so an implementation needs no lock. The last end_lifetime() must leave a mapping for each object of the
/// set.
class TIDEPOOL_EXPORT ILifetimeManager
{
public:
    virtual ~ILifetimeManager() = default;

    /// Sets the group that the following lifetimes belong to.
    virtual void register_group(IMemoryGroup *group) = 0;

    /// Unregisters `group`, including an incomplete lifetime set, and clears its mappings. Returns whether it
    /// had any.
    virtual bool release_group(IMemoryGroup *group) = 0;

    virtual void start_lifetime(void *object)                                                         = 0;
    virtual void end_lifetime(void *object, IMemory &memory, std::size_t size, std::size_t alignment) = 0;

    /// Creates a pool that fits every lifetime set planned so far.
    virtual std::unique_ptr<IMemoryPool> create_pool(IAllocator *allocator) = 0;

    virtual MappingType mapping_type() const      = 0;
    virtual bool        are_all_finalized() const = 0;

    // The blocks that create_pool() would allocate. Override both so that trim() and a rejected plan can
    // lower them.
    virtual Blocks high_water_mark() const { return {}; }
    virtual void   set_high_water_mark(Blocks   &&/*blocks*/) noexcept {}

    /// True while any group has a lifetime set that it has not yet reported.
    bool has_open_lifetime_sets() const { return _open_set_count > 0; }

private:
    friend class memory::Group;
    std::atomic<int> _open_set_count{0};
};
} // namespace arm_compute
