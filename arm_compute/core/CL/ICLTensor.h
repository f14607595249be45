#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/core/ITensor.h"

// OpenCL's handle types. CLTensor.h includes the OpenCL headers.
struct _cl_context; // NOLINT(bugprone-reserved-identifier)
struct _cl_mem;     // NOLINT(bugprone-reserved-identifier)

namespace cl
{
class Buffer;
class CommandQueue;
} // namespace cl

namespace arm_compute
{
/// A byte offset into a root buffer (not a sub-buffer). It does not own the handles.
struct TIDEPOOL_EXPORT CLBufferRange
{
    /// Resolves `buffer`, which may be a sub-buffer or null, to its root buffer and offset.
    static CLBufferRange of(const cl::Buffer &buffer);

    _cl_context *context = nullptr;
    _cl_mem     *buffer  = nullptr;
    std::size_t  offset  = 0;
};

/// A tensor in device memory. Derive from it to pass user-owned buffers to the functions.
class TIDEPOOL_EXPORT ICLTensor : public ITensor
{
public:
    /// Null while there is no memory.
    virtual const cl::Buffer &cl_buffer() const = 0;

    /// The root buffer and offset that kernels use. An override can avoid creating a sub-buffer.
    virtual CLBufferRange cl_buffer_range() const { return CLBufferRange::of(cl_buffer()); }

    /// Null unless the tensor is mapped.
    std::uint8_t *buffer() const override { return _mapping; }

    /// Maps the tensor into host memory until unmap(). If `blocking`, waits for the work in `queue`. Throws
    /// if the tensor is already mapped. A parent and its sub-tensors share one mapping, which lasts until all
    /// that were mapped are unmapped. Until then, running a function on any tensor in the same OpenCL buffer
    /// throws.
    void map(cl::CommandQueue &queue, bool blocking = true);
    /// Does nothing if the tensor is not mapped, except that a parent ends the mapping of its sub-tensors.
    void unmap(cl::CommandQueue &queue);

    // The same, on the scheduler's queue.
    void map(bool blocking = true);
    void unmap();

    /// Enqueues a zero fill of the tensor's entire memory.
    void clear(cl::CommandQueue &queue);

protected:
    virtual std::uint8_t *do_map(cl::CommandQueue &queue, bool blocking) = 0;
    virtual void          do_unmap(cl::CommandQueue &queue)              = 0;

private:
    ICLTensor &get_root_tensor();
    bool       holds_mapping();

    // These describe the shared mapping, and are used only in the tensor that has no parent.
    std::uint8_t               *_mapping              = nullptr;
    std::uint64_t               _mapping_id           = 0;
    std::size_t                 _mapping_holder_count = 0;
    std::shared_ptr<const void> _mapping_registration;

    /// The `_mapping_id` that this tensor's map() obtained, or 0 after unmap().
    std::uint64_t _held_mapping_id = 0;
};

using ICLImage = ICLTensor;
} // namespace arm_compute
