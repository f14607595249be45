#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/runtime/IAllocator.h"

namespace arm_compute
{
/// Allocates uninitialized device memory on the scheduler's context. Buffers have the device's alignment,
/// regardless of `alignment`.
class TIDEPOOL_EXPORT CLBufferAllocator : public IAllocator
{
public:
    /// Returns a cl_mem.
    void                          *allocate(std::size_t size, std::size_t alignment) override;
    void                           free(void *memory) override;
    std::unique_ptr<IMemoryRegion> make_region(std::size_t size, std::size_t alignment) override;
};
} // namespace arm_compute
