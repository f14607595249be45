#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/core/LifetimeTracked.h"
#include "arm_compute/runtime/IMemoryRegion.h"

#include <cstddef>
#include <memory>

namespace arm_compute
{
/// The backing allocator of memory pools. Pools call only make_region(), and those of one manager never call
/// it concurrently. A pool remains usable after its allocator is destroyed, but throws if it has to grow.
class TIDEPOOL_EXPORT IAllocator : public LifetimeTracked
{
public:
    virtual ~IAllocator() = default;

    virtual void *allocate(std::size_t size, std::size_t alignment) = 0;
    virtual void  free(void *memory)                                = 0;

    /// Returns a region that owns at least `size` bytes. On failure it throws or returns null.
    virtual std::unique_ptr<IMemoryRegion> make_region(std::size_t size, std::size_t alignment) = 0;
};
} // namespace arm_compute
