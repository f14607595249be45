#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/runtime/IMemoryRegion.h"

#include <cstddef>
#include <memory>

namespace arm_compute
{
/// A tensor's memory handle, which a pool binds to a region on acquire and clears on release.
class TIDEPOOL_EXPORT IMemory
{
public:
    virtual ~IMemory() = default;

    /// Null if no region is bound.
    virtual IMemoryRegion *region()       = 0;
    virtual IMemoryRegion *region() const = 0;

    /// Binds `region`, which may be null, without taking ownership.
    virtual void set_region(IMemoryRegion *region)                       = 0;
    virtual void set_owned_region(std::unique_ptr<IMemoryRegion> region) = 0;

    /// Binds `parent` from byte `offset` to its end, without taking ownership. An override can avoid the
    /// allocation.
    virtual void set_subregion(IMemoryRegion &parent, std::size_t offset)
    {
        set_owned_region(parent.extract_subregion(offset, parent.size() - offset));
    }
};
} // namespace arm_compute
