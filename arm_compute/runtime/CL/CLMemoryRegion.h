#pragma once

#include "arm_compute/core/CL/ICLTensor.h"
#include "arm_compute/core/CL/OpenCL.h"
#include "arm_compute/core/Export.h"
#include "arm_compute/runtime/IMemoryRegion.h"

namespace arm_compute
{
/// A contiguous range of device memory. It retains the buffer, which the driver frees once it has no
/// references and no enqueued work uses it.
class TIDEPOOL_EXPORT CLBufferMemoryRegion final : public IMemoryRegion
{
public:
    CLBufferMemoryRegion() : IMemoryRegion(0) {}

    /// Creates a buffer of `size` bytes on the scheduler's context. Throws, stating the size, if allocation
    /// fails.
    CLBufferMemoryRegion(cl_mem_flags flags, std::size_t size);

    /// Wraps all of `buffer`, which may be a sub-buffer.
    explicit CLBufferMemoryRegion(const cl::Buffer &buffer);

    CLBufferMemoryRegion(const CLBufferMemoryRegion &)            = delete;
    CLBufferMemoryRegion &operator=(const CLBufferMemoryRegion &) = delete;
    ~CLBufferMemoryRegion() override { reset(); }

    /// Makes this a view of `size` bytes at `offset` in `parent`, without allocating.
    void assign_subregion(const CLBufferMemoryRegion &parent, std::size_t offset, std::size_t size);
    /// Unmaps the region if necessary, and makes it empty.
    void reset() noexcept;

    std::unique_ptr<IMemoryRegion> extract_subregion(std::size_t offset, std::size_t size) override;

    /// Null unless it is mapped.
    void       *buffer() override { return _mapping; }
    const void *buffer() const override { return _mapping; }

    const CLBufferRange &get_range() const { return _range; }

    /// Returns a buffer that starts at the region. For a subregion, the first call creates a sub-buffer of at
    /// most `max_bytes`.
    const cl::Buffer &cl_data(std::size_t max_bytes = SIZE_MAX) const;

    /// Maps the first `bytes` bytes. `name` appears in the error thrown if a function runs on the buffer
    /// while it is mapped.
    void *map(cl::CommandQueue &queue, bool blocking, std::size_t bytes,
              const std::string &name = "a region");
    void  unmap(cl::CommandQueue &queue);

private:
    cl::Buffer         _root_buffer;
    mutable cl::Buffer _sub_buffer;
    /// The size of `_sub_buffer` if cl_data() made it, and otherwise 0.
    mutable std::size_t         _sub_buffer_size = 0;
    CLBufferRange               _range;
    void                       *_mapping = nullptr;
    cl::CommandQueue            _mapping_queue;
    std::shared_ptr<const void> _mapping_registration;
};
} // namespace arm_compute
