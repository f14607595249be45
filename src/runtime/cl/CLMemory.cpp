#include "arm_compute/runtime/CL/CLMemory.h"

#include "arm_compute/runtime/CL/CLBufferAllocator.h"
#include "src/core/Saturating.h"
#include "src/runtime/cl/Context.h"
#include "src/runtime/cl/Driver.h"
#include "src/runtime/cl/MappedBuffers.h"

namespace arm_compute
{
using gpu::call_opencl;

namespace
{
CLBufferMemoryRegion *as_device_region(IMemoryRegion *region)
{
    auto *const device_region = dynamic_cast<CLBufferMemoryRegion *>(region);
    TIDEPOOL_THROW_IF(
        region != nullptr && device_region == nullptr,
        "OpenCL cannot use a pool of host memory; populate() the manager with a CLBufferAllocator");
    return device_region;
}
} // namespace

CLBufferRange CLBufferRange::of(const cl::Buffer &buffer)
{
    const auto query = [&]
    {
        const cl::Memory parent = buffer.getInfo<CL_MEM_ASSOCIATED_MEMOBJECT>();
        return CLBufferRange{buffer.getInfo<CL_MEM_CONTEXT>()(), parent() != nullptr ? parent() : buffer(),
                             buffer.getInfo<CL_MEM_OFFSET>()};
    };
    return buffer() != nullptr ? call_opencl(query, "inspect a buffer") : CLBufferRange();
}

CLBufferMemoryRegion::CLBufferMemoryRegion(cl_mem_flags flags, std::size_t size)
    : CLBufferMemoryRegion(gpu::Context::get_current()->make_buffer(flags, size))
{
}

CLBufferMemoryRegion::CLBufferMemoryRegion(const cl::Buffer &buffer)
    : IMemoryRegion(0), _sub_buffer(buffer), _range(CLBufferRange::of(buffer))
{
    if (buffer() != nullptr)
    {
        _root_buffer = cl::Buffer(_range.buffer, true);
        _size        = buffer.getInfo<CL_MEM_SIZE>();
    }
}

void CLBufferMemoryRegion::assign_subregion(const CLBufferMemoryRegion &parent, std::size_t offset,
                                            std::size_t size)
{
    gpu::claim_driver();
    reset();
    _root_buffer = parent._root_buffer;
    _range       = parent._range;
    _range.offset += offset;
    _size = size;
}

void CLBufferMemoryRegion::reset() noexcept
{
    if (gpu::is_driver_inherited())
    {
        _mapping      = nullptr;
        _sub_buffer() = _root_buffer() = nullptr;
        _mapping_queue()               = nullptr;
    }
    _mapping_registration.reset();
    if (_mapping != nullptr)
    {
        clEnqueueUnmapMemObject(_mapping_queue(), _root_buffer(), std::exchange(_mapping, nullptr), 0,
                                nullptr, nullptr);
    }
    const cl::Buffer       sub_buffer = std::move(_sub_buffer);
    const cl::Buffer       parent     = std::move(_root_buffer);
    const cl::CommandQueue queue      = std::move(_mapping_queue);
    _range                            = {};
    _size                             = 0;
    _sub_buffer_size                  = 0;
}

std::unique_ptr<IMemoryRegion> CLBufferMemoryRegion::extract_subregion(std::size_t offset, std::size_t size)
{
    if (saturating_add(offset, size) > _size)
    {
        return nullptr;
    }
    auto subregion = std::make_unique<CLBufferMemoryRegion>();
    subregion->assign_subregion(*this, offset, size);
    return subregion;
}

const cl::Buffer &CLBufferMemoryRegion::cl_data(std::size_t max_bytes) const
{
    const bool             is_callers_buffer = _sub_buffer() != nullptr && _sub_buffer_size == 0;
    const cl_buffer_region range{_range.offset, std::min(_size, max_bytes)};
    if (!is_callers_buffer && range.size > 0 && range.size != _sub_buffer_size)
    {
        _sub_buffer = call_opencl(
            [&] { return cl::Buffer(_root_buffer).createSubBuffer(0, CL_BUFFER_CREATE_TYPE_REGION, &range); },
            "create a sub-buffer of {} bytes at offset {}", range.size, range.origin);
        _sub_buffer_size = range.size;
    }
    return _sub_buffer;
}

void *CLBufferMemoryRegion::map(cl::CommandQueue &queue, bool blocking, std::size_t bytes,
                                const std::string &name)
{
    TIDEPOOL_THROW_IF(_mapping != nullptr, "map: the tensor is already mapped; call unmap() first");
    std::shared_ptr<const void> registration = gpu::register_mapping(_range, name);
    _mapping_queue                           = queue;
    _mapping                                 = call_opencl(
        [&]
        {
            return queue.enqueueMapBuffer(_root_buffer, blocking, CL_MAP_READ | CL_MAP_WRITE, _range.offset,
                                          bytes);
        },
        "map {} bytes", bytes);
    _mapping_registration = std::move(registration);
    return _mapping;
}

void CLBufferMemoryRegion::unmap(cl::CommandQueue &queue)
{
    if (_mapping != nullptr)
    {
        call_opencl([&] { queue.enqueueUnmapMemObject(_root_buffer, _mapping); }, "unmap a buffer");
        _mapping = nullptr;
        _mapping_registration.reset();
    }
}

void CLMemory::set_region(IMemoryRegion *region)
{
    _region = as_device_region(region);
    _owned.reset();
    _borrowed.reset();
}

void CLMemory::set_owned_region(std::unique_ptr<IMemoryRegion> region)
{
    set_region(region.get());
    _owned = std::move(region);
}

void CLMemory::set_subregion(IMemoryRegion &parent, std::size_t offset)
{
    const CLBufferMemoryRegion &pool = *as_device_region(&parent);
    set_region(&_borrowed);
    _borrowed.assign_subregion(pool, offset, parent.size() - offset);
}

void *CLBufferAllocator::allocate(std::size_t size, std::size_t /*alignment*/)
{
    cl::Buffer buffer = gpu::Context::get_current()->make_buffer(CL_MEM_READ_WRITE, size);
    return std::exchange(buffer(), nullptr);
}

void CLBufferAllocator::free(void *memory)
{
    const cl::Buffer adopted(static_cast<cl_mem>(memory));
}

std::unique_ptr<IMemoryRegion> CLBufferAllocator::make_region(std::size_t size, std::size_t /*alignment*/)
{
    return std::make_unique<CLBufferMemoryRegion>(CL_MEM_READ_WRITE, size);
}
} // namespace arm_compute
