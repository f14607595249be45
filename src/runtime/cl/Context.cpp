#include "src/runtime/cl/Context.h"

#include "arm_compute/runtime/CL/CLBufferAllocator.h"
#include "arm_compute/runtime/CL/CLMemory.h"
#include "src/runtime/HostMemory.h"
#include "src/runtime/cl/Driver.h"
#include "src/runtime/cl/MappedBuffers.h"

namespace arm_compute::gpu
{
namespace
{
bool has_tensor_cores(const cl::Device &device)
{
    return device.getInfo<CL_DEVICE_EXTENSIONS>().contains("cl_nv_device_attribute_query") &&
           device.getInfo<CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV>() >= 8;
}

DeviceInfo query_device_info(const cl::Device &device)
{
    return {std::max<std::size_t>(device.getInfo<CL_DEVICE_MEM_BASE_ADDR_ALIGN>() / 8, default_alignment),
            device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>(),
            device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>(),
            device.getInfo<CL_DEVICE_MAX_PARAMETER_SIZE>(),
            std::min(device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>(),
                     device.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>().front()),
            static_cast<int>(device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>()),
            (device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU) != 0,
            has_tensor_cores(device),
            device.getInfo<CL_DEVICE_NAME>()};
}

/// Allocates on one context, even after CLScheduler switches to another.
class ContextAllocator final : public CLBufferAllocator
{
public:
    explicit ContextAllocator(const Context &context) : _context(context.shared_from_this(), &context) {}

    std::unique_ptr<IMemoryRegion> make_region(std::size_t size, std::size_t /*alignment*/) override
    {
        return std::make_unique<CLBufferMemoryRegion>(_context->make_buffer(CL_MEM_READ_WRITE, size));
    }

private:
    std::shared_ptr<const Context> _context;
};
} // namespace

Context::Context(const cl::Context &context, const cl::CommandQueue &queue, const cl::Device &device)
    : _context(context), _compile_context(context, device), _device_info(query_device_info(device)),
      _program_cache(context, device)
{
    set_queue(queue);
}

void Context::set_queue(const cl::CommandQueue &queue)
{
    TIDEPOOL_THROW_IF(queue() == nullptr || queue.getInfo<CL_QUEUE_CONTEXT>()() != _context() ||
                          queue.getInfo<CL_QUEUE_DEVICE>()() != device()(),
                      "CLScheduler: the queue is null, or of another context or device");
    TIDEPOOL_THROW_IF((queue.getInfo<CL_QUEUE_PROPERTIES>() & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0,
                      "CLScheduler: the queue runs out of order, but the functions rely on its order");
    if (_queue() != nullptr)
    {
        finish();
    }
    _queue = queue;
}

cl::Buffer Context::make_buffer(cl_mem_flags flags, std::size_t size_bytes) const
{
    TIDEPOOL_THROW_AS_IF(
        OutOfMemoryError, size_bytes > _device_info.max_allocation_size,
        "out of device memory: a buffer of {} bytes is needed, but the device's largest has {}", size_bytes,
        _device_info.max_allocation_size);
    return call_opencl([&] { return cl::Buffer(_context, flags, std::max<std::size_t>(size_bytes, 1)); },
                       "allocate {} bytes", size_bytes);
}

void Context::launch(cl_kernel kernel, const char *name, const std::size_t *global,
                     const std::size_t *local) const
{
    claim_driver();
    require_success(clEnqueueNDRangeKernel(_queue(), kernel, 3, nullptr, global, local, 0, nullptr, nullptr),
                    "launch {}", name);
    if (const std::size_t count = ++_launch_count; _flush_interval > 0 && count % _flush_interval == 0)
    {
        require_success(clFlush(_queue()), "flush the queue");
    }
}

std::unique_ptr<IAllocator> Context::make_allocator() const
{
    return std::make_unique<ContextAllocator>(*this);
}

std::unique_ptr<IMemory> Context::make_memory() const
{
    return std::make_unique<CLMemory>();
}

View Context::get_view(IMemoryRegion &region) const
{
    const Result<View> view = get_view(dynamic_cast<CLBufferMemoryRegion &>(region).get_range());
    TIDEPOOL_THROW_IF(!view, "the device memory {}", get_status(view).error_description());
    return *view;
}

Result<View> Context::get_view(const ITensor &tensor) const
{
    claim_driver();
    TIDEPOOL_RETURN_ERROR_IF(tensor.buffer() != nullptr, "is mapped; call unmap() first");
    const CLBufferRange location = static_cast<const ICLTensor &>(tensor).cl_buffer_range();
    TIDEPOOL_TRY(check_buffer_unmapped(location.buffer));
    return get_view(location);
}

Status Context::check_unmapped(View view) const
{
    return check_buffer_unmapped(view.handle);
}

Status Context::check_access(View view, bool is_written) const
{
    cl_mem_flags flags = 0;
    require_success(
        clGetMemObjectInfo(static_cast<cl_mem>(view.handle), CL_MEM_FLAGS, sizeof flags, &flags, nullptr),
        "inspect a buffer");
    TIDEPOOL_RETURN_ERROR_IF((flags & (is_written ? CL_MEM_READ_ONLY : CL_MEM_WRITE_ONLY)) != 0, "{}",
                             is_written ? "is written, but its buffer is CL_MEM_READ_ONLY"
                                        : "is read, but its buffer is CL_MEM_WRITE_ONLY");
    return {};
}

Result<View> Context::get_view(const CLBufferRange &buffer_range) const
{
    TIDEPOOL_RETURN_ERROR_IF(buffer_range.buffer != nullptr && buffer_range.context != _context(),
                             "belongs to another OpenCL context");
    return View{buffer_range.buffer, buffer_range.offset};
}

std::optional<Index> Context::distance(View src, View dst) const
{
    return src.handle == dst.handle ? std::optional(static_cast<Index>(dst.offset - src.offset))
                                    : std::nullopt;
}

void Context::upload(const void *src, View dst, std::size_t size_bytes) const
{
    claim_driver();
    if (size_bytes > 0)
    {
        require_success(clEnqueueWriteBuffer(_queue(), static_cast<cl_mem>(dst.handle), CL_FALSE, dst.offset,
                                             size_bytes, src, 0, nullptr, nullptr),
                        "copy {} bytes to the device", size_bytes);
    }
}

void Context::download(View src, void *dst, std::size_t size_bytes) const
{
    claim_driver();
    if (size_bytes > 0)
    {
        require_success(clEnqueueReadBuffer(_queue(), static_cast<cl_mem>(src.handle), CL_FALSE, src.offset,
                                            size_bytes, dst, 0, nullptr, nullptr),
                        "copy {} bytes from the device", size_bytes);
    }
}

void Context::finish() const
{
    claim_driver();
    require_success(clFinish(_queue()), "finish the queued work");
}

DeviceErrorCounter::DeviceErrorCounter(const Context &context) : _context(context)
{
    _buffer = cl::Buffer(context.context(), CL_MEM_COPY_HOST_PTR, sizeof _count, &_count);
}

unsigned int DeviceErrorCounter::read_count()
{
    const std::lock_guard lock(_mutex);
    if (const std::size_t launch_count = _context.launch_count(); launch_count != _launch_count)
    {
        _context.download(view(), &_count, sizeof _count);
        _context.finish();
        _launch_count = launch_count;
    }
    return _count;
}
} // namespace arm_compute::gpu
