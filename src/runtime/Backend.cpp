#include "src/runtime/Backend.h"

#include "arm_compute/runtime/Allocator.h"
#include "arm_compute/runtime/Devices.h"
#include "arm_compute/runtime/Memory.h"
#include "src/core/ErrorFormat.h"
#include "src/core/Saturating.h"
#include "src/platform/Singleton.h"
#include "src/runtime/HostMemory.h"

namespace arm_compute
{
namespace
{
class HostBackend final : public Backend
{
public:
    bool        is_host() const override { return true; }
    std::size_t alignment() const override { return default_alignment; }
    std::size_t max_allocation_size() const override { return max_tensor_bytes; }

    std::unique_ptr<IAllocator> make_allocator() const override { return std::make_unique<Allocator>(); }
    std::unique_ptr<IMemory>    make_memory() const override { return std::make_unique<Memory>(); }

    View get_view(IMemoryRegion &region) const override
    {
        TIDEPOOL_THROW_IF(region.buffer() == nullptr && region.size() > 0,
                          "the CPU cannot use memory that has no host address");
        return {region.buffer()};
    }

    Result<View> get_view(const ITensor &tensor) const override
    {
        std::uint8_t *const buffer       = tensor.buffer();
        const std::size_t   element_size = tensor.info()->element_size();
        TIDEPOOL_RETURN_ERROR_IF(reinterpret_cast<std::uintptr_t>(buffer) % element_size != 0,
                                 "is not aligned to its {}-byte elements", element_size);
        return View{buffer};
    }

    std::optional<Index> distance(View src, View dst) const override
    {
        return reinterpret_cast<std::intptr_t>(dst.as<std::byte>()) -
               reinterpret_cast<std::intptr_t>(src.as<std::byte>());
    }

    void upload(const void *src, View dst, std::size_t size_bytes) const override
    {
        std::copy_n(static_cast<const std::byte *>(src), size_bytes, dst.as<std::byte>());
    }

    void download(View src, void *dst, std::size_t size_bytes) const override
    {
        upload(src.as<void>(), {dst}, size_bytes);
    }
    void finish() const override {}
};
} // namespace

const std::shared_ptr<const Backend> &get_host_backend()
{
    return platform::get_singleton(
        [] { return std::shared_ptr<const Backend>(std::make_shared<HostBackend>()); });
}

ScopedFinishOnError::~ScopedFinishOnError()
{
    try
    {
        if (std::uncaught_exceptions() > _exception_count)
        {
            _backend.finish();
        }
    }
    catch (const std::exception &)
    {
        // The first failure is the one to report.
    }
}

#ifndef TIDEPOOL_OPENCL
std::shared_ptr<const Backend> get_opencl_backend()
{
    throw_error("this build of Tidepool has no OpenCL back end; build it with -DTIDEPOOL_OPENCL=ON");
}

std::vector<OpenClDevice> opencl_devices()
{
    return {};
}
#endif
} // namespace arm_compute
