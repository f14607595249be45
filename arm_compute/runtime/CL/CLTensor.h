#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/runtime/CL/CLScheduler.h"
#include "arm_compute/runtime/CL/CLTensorAllocator.h"
#include "arm_compute/runtime/IMemoryGroup.h"

namespace arm_compute
{
class IRuntimeContext;

/// A tensor in device memory that is owned, imported, or managed by a memory group. Moving it preserves its
/// memory and its plan, but configured functions still point to the original object.
class TIDEPOOL_EXPORT CLTensor : public ICLTensor, public IMemoryManageable
{
public:
    CLTensor(IRuntimeContext * /*context*/ = nullptr) {}

    CLTensorAllocator *allocator() { return &_allocator; }

    TensorInfo       *info() const override { return &_allocator.info(); }
    TensorInfo       *info() override { return &_allocator.info(); }
    const cl::Buffer &cl_buffer() const override { return _allocator.cl_data(); }
    CLBufferRange     cl_buffer_range() const override { return _allocator.cl_buffer_range(); }
    std::uint8_t     *buffer() const override { return _allocator.data(); }
    std::size_t       capacity() const override { return _allocator.capacity(); }
    std::uint64_t     identity() const override { return _allocator.identity(); }

    void associate_memory_group(IMemoryGroup *group) override
    {
        _allocator.set_associated_memory_group(group, this);
    }
    IMemoryManageable &anchor() override { return _allocator.manageable(); }

protected:
    std::uint8_t *do_map(cl::CommandQueue &queue, bool blocking) override
    {
        return _allocator.map(queue, blocking);
    }
    void do_unmap(cl::CommandQueue &queue) override { _allocator.unmap(queue); }

private:
    mutable CLTensorAllocator _allocator;
};

using CLImage = CLTensor;
} // namespace arm_compute
