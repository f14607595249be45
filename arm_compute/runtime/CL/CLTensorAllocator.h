#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/runtime/CL/CLMemory.h"
#include "arm_compute/runtime/ITensorAllocator.h"

namespace arm_compute
{
/// The allocator of a device tensor.
class TIDEPOOL_EXPORT CLTensorAllocator : public ITensorAllocator
{
public:
    /// Retains `buffer` as the tensor's memory. Returns an error if the tensor is managed, or if `buffer` is
    /// null, smaller than `info().total_size()`, or not of the scheduler's context. run() throws for a
    /// read-only buffer as an output, or a write-only one as an input.
    Status import_memory(const cl::Buffer &buffer);

    /// Null while the tensor has no memory. A managed tensor's is a sub-buffer of the tensor's size, which
    /// holds until its group is released.
    const cl::Buffer &cl_data() const;
    CLBufferRange     cl_buffer_range() const;

    /// Throws if the tensor has no memory, or is mapped.
    std::uint8_t *map(cl::CommandQueue &queue, bool blocking = true);
    void          unmap(cl::CommandQueue &queue, std::uint8_t *mapping = nullptr);

    /// Null unless the tensor is mapped.
    std::uint8_t *data() const;

protected:
    std::unique_ptr<IMemory>       make_memory() const override;
    std::unique_ptr<IMemoryRegion> make_region(std::size_t size, std::size_t alignment) const override;
    std::size_t                    get_min_alignment() const override;

private:
    CLBufferMemoryRegion *region() const;
};
} // namespace arm_compute
