#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/core/ITensor.h"
#include "arm_compute/runtime/IMemoryGroup.h"
#include "arm_compute/runtime/TensorAllocator.h"

namespace arm_compute
{
class IRuntimeContext;

/// A tensor in host memory that is owned, imported, or managed by a memory group. Moving it preserves its
/// memory and its plan, but configured functions still point to the original object.
class TIDEPOOL_EXPORT Tensor : public ITensor, public IMemoryManageable
{
public:
    Tensor(IRuntimeContext * /*context*/ = nullptr) {}

    TensorAllocator *allocator() { return &_allocator; }

    ITensorInfo  *info() const override { return &_allocator.info(); }
    ITensorInfo  *info() override { return &_allocator.info(); }
    std::uint8_t *buffer() const override { return _allocator.data(); }
    std::size_t   capacity() const override { return _allocator.capacity(); }
    std::uint64_t identity() const override { return _allocator.identity(); }

    void associate_memory_group(IMemoryGroup *group) override
    {
        _allocator.set_associated_memory_group(group, this);
    }
    IMemoryManageable &anchor() override { return _allocator.manageable(); }

private:
    mutable TensorAllocator _allocator;
};

using Image = Tensor;
} // namespace arm_compute
