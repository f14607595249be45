#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/runtime/IMemory.h"
#include "arm_compute/runtime/MemoryRegion.h"

#include <memory>

namespace arm_compute
{
/// A handle on host memory.
class TIDEPOOL_EXPORT Memory : public IMemory
{
public:
    Memory() = default;
    explicit Memory(std::shared_ptr<IMemoryRegion> region) : _owned(std::move(region)), _region(_owned.get())
    {
    }
    explicit Memory(IMemoryRegion *region) : _region(region) {}

    // Plans refer to a handle by its address.
    Memory(const Memory &)            = delete;
    Memory &operator=(const Memory &) = delete;

    IMemoryRegion *region() final { return _region; }
    IMemoryRegion *region() const final { return _region; }

    void set_region(IMemoryRegion *region) final;
    void set_owned_region(std::unique_ptr<IMemoryRegion> region) final;
    void set_subregion(IMemoryRegion &parent, std::size_t offset) final;

    /// Binds `size` bytes at `memory`, without allocating or taking ownership.
    void borrow(void *memory, std::size_t size);

private:
    std::shared_ptr<IMemoryRegion> _owned;
    MemoryRegion                   _borrowed{nullptr, 0};
    IMemoryRegion                 *_region = nullptr;
};
} // namespace arm_compute
