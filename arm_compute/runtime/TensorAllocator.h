#pragma once

#include "arm_compute/core/Coordinates.h"
#include "arm_compute/core/Export.h"
#include "arm_compute/runtime/ITensorAllocator.h"
#include "arm_compute/runtime/Memory.h"

namespace arm_compute
{
/// The allocator of a host tensor.
class TIDEPOOL_EXPORT TensorAllocator : public ITensorAllocator
{
public:
    using ITensorAllocator::init;

    /// Makes the tensor a view of the region of `parent` at `origin`, and sets the strides of `sub_info` to
    /// match.
    void init(const TensorAllocator &parent, const Coordinates &origin, TensorInfo &sub_info);

    /// Uses `info().total_size()` bytes at `memory`, without taking ownership. Returns an error if `memory`
    /// is null or violates the alignment passed to init(), or if the tensor is managed.
    Status import_memory(void *memory);

    /// Null while the tensor has no memory.
    std::uint8_t *data() const;

protected:
    std::unique_ptr<IMemory>       make_memory() const override;
    std::unique_ptr<IMemoryRegion> make_region(std::size_t size, std::size_t alignment) const override;
};
} // namespace arm_compute
