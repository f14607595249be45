// A back end's memory interface: what functions and sessions need to create the views that operators run on.
#pragma once

#include "arm_compute/core/ITensor.h"
#include "arm_compute/runtime/IAllocator.h"
#include "arm_compute/runtime/IMemory.h"
#include "src/core/Result.h"
#include "src/runtime/Operator.h"

#include <exception>
#include <memory>

namespace arm_compute
{
class Backend : public std::enable_shared_from_this<Backend>
{
public:
    virtual ~Backend() = default;

    /// Whether views are addresses, and operators have finished when run() returns.
    virtual bool is_host() const = 0;

    /// The required alignment of offsets within a pool, in bytes.
    virtual std::size_t alignment() const           = 0;
    virtual std::size_t max_allocation_size() const = 0;

    virtual std::unique_ptr<IAllocator> make_allocator() const = 0;
    virtual std::unique_ptr<IMemory>    make_memory() const    = 0;

    /// With unspecified contents.
    std::unique_ptr<IMemoryRegion> make_region(std::size_t size_bytes) const
    {
        return make_allocator()->make_region(size_bytes, alignment());
    }

    /// Throws if the region is another back end's.
    virtual View get_view(IMemoryRegion &region) const = 0;

    /// The start of the tensor's memory, or null if it has none. An error says why operators cannot use the
    /// tensor, and is worded to follow its name.
    virtual Result<View> get_view(const ITensor &tensor) const = 0;

    /// Fails if any part of the view's buffer is mapped to the host. The error is worded to follow the
    /// tensor's name.
    virtual Status check_unmapped(View /*view*/) const { return {}; }

    /// Fails, with the same wording, if the buffer's flags forbid kernels to write it (`is_written`) or to
    /// read it.
    virtual Status check_access(View /*view*/, bool /*is_written*/) const { return {}; }

    /// The offset of `dst` from `src` in bytes. Empty if they are in different buffers.
    virtual std::optional<Index> distance(View src, View dst) const = 0;

    // These are enqueued with the operators' work. The host memory must stay valid and unchanged until
    // finish().
    virtual void upload(const void *src, View dst, std::size_t size_bytes) const = 0;
    virtual void download(View src, void *dst, std::size_t size_bytes) const     = 0;

    /// Waits for all enqueued work.
    virtual void finish() const = 0;
};

const std::shared_ptr<const Backend> &get_host_backend();

/// CLScheduler's current context, which is created if there is none. Throws if that fails.
std::shared_ptr<const Backend> get_opencl_backend();

/// Waits for a back end's queue when an exception leaves the scope, as enqueued work may use memory that is
/// about to be freed.
class ScopedFinishOnError
{
public:
    explicit ScopedFinishOnError(const Backend &backend) : _backend(backend) {}
    ScopedFinishOnError(const ScopedFinishOnError &)            = delete;
    ScopedFinishOnError &operator=(const ScopedFinishOnError &) = delete;
    ~ScopedFinishOnError();

private:
    const Backend &_backend;
    int            _exception_count = std::uncaught_exceptions();
};
} // namespace arm_compute
