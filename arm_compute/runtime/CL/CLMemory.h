#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/runtime/CL/CLMemoryRegion.h"
#include "arm_compute/runtime/IMemory.h"

namespace arm_compute
{
/// A handle on device memory. Its setters throw for a region that is not a CLBufferMemoryRegion.
class TIDEPOOL_EXPORT CLMemory : public IMemory
{
public:
    CLBufferMemoryRegion *cl_region() const { return _region; }

    IMemoryRegion *region() final { return _region; }
    IMemoryRegion *region() const final { return _region; }

    void set_region(IMemoryRegion *region) final;
    void set_owned_region(std::unique_ptr<IMemoryRegion> region) final;
    void set_subregion(IMemoryRegion &parent, std::size_t offset) final;

private:
    std::unique_ptr<IMemoryRegion> _owned;
    CLBufferMemoryRegion           _borrowed;
    CLBufferMemoryRegion          *_region = nullptr;
};
} // namespace arm_compute
