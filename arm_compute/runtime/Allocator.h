#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/runtime/IAllocator.h"

namespace arm_compute
{
/// Allocates uninitialized host memory from the heap. An `alignment` of 0 selects the cache line size.
class TIDEPOOL_EXPORT Allocator : public IAllocator
{
public:
    void                          *allocate(std::size_t size, std::size_t alignment) override;
    void                           free(void *memory) override;
    std::unique_ptr<IMemoryRegion> make_region(std::size_t size, std::size_t alignment) override;
};
} // namespace arm_compute
