#include "arm_compute/runtime/CL/CLTensor.h"

#include "arm_compute/runtime/CL/CLSubTensor.h"
#include "src/platform/Singleton.h"
#include "src/runtime/TensorState.h"
#include "src/runtime/cl/Context.h"
#include "src/runtime/cl/Driver.h"
#include "src/runtime/cl/MappedBuffers.h"
#include "src/runtime/memory/Group.h"

namespace arm_compute
{
namespace
{
constinit std::atomic<std::uint64_t> last_mapping_id{0};

void fill_with_zeros(cl::CommandQueue &queue, const CLBufferRange &buffer_range, std::size_t size_bytes)
{
    constexpr std::uint8_t zero = 0;
    gpu::claim_driver();
    if (buffer_range.buffer != nullptr && size_bytes > 0)
    {
        gpu::require_success(clEnqueueFillBuffer(queue(), buffer_range.buffer, &zero, 1, buffer_range.offset,
                                                 size_bytes, 0, nullptr, nullptr),
                             "allocate and clear {} bytes", size_bytes);
    }
}
} // namespace

void ICLTensor::map(cl::CommandQueue &queue, bool blocking)
{
    gpu::claim_driver();
    TIDEPOOL_THROW_IF(holds_mapping(), "map: the tensor is already mapped; call unmap() first");
    ICLTensor &root = get_root_tensor();
    if (root._mapping_holder_count == 0 || root.buffer() == nullptr)
    {
        // A CLTensor's region registers itself, as its mapping also ends when its group is released.
        std::shared_ptr<const void> registration =
            dynamic_cast<CLTensor *>(&root) == nullptr
                ? gpu::register_mapping(root.cl_buffer_range(), gpu::describe_tensor(*root.info()))
                : nullptr;
        root._mapping              = root.do_map(queue, blocking);
        root._mapping_registration = std::move(registration);
        root._mapping_id           = ++last_mapping_id;
        root._mapping_holder_count = 0;
    }
    else if (blocking)
    {
        // The existing mapping may have been non-blocking.
        gpu::require_success(clFinish(queue()), "finish the queued work");
    }
    ++root._mapping_holder_count;
    _held_mapping_id = root._mapping_id;
}

void ICLTensor::unmap(cl::CommandQueue &queue)
{
    ICLTensor &root = get_root_tensor();
    if (holds_mapping() ? root._mapping_holder_count == 1 : &root == this)
    {
        root.do_unmap(queue);
        root._mapping              = nullptr;
        root._mapping_id           = 0;
        root._mapping_holder_count = 0;
        root._mapping_registration.reset();
    }
    else if (holds_mapping())
    {
        --root._mapping_holder_count;
    }
    _held_mapping_id = 0;
}

ICLTensor &ICLTensor::get_root_tensor()
{
    const auto *const parent = static_cast<const ICLTensor *>(parent_tensor());
    return parent != nullptr ? const_cast<ICLTensor *>(parent)->get_root_tensor() : *this;
}

bool ICLTensor::holds_mapping()
{
    const ICLTensor &root = get_root_tensor();
    return _held_mapping_id != 0 && _held_mapping_id == root._mapping_id && root.buffer() != nullptr;
}

void ICLTensor::map(bool blocking)
{
    map(CLScheduler::get().queue(), blocking);
}

void ICLTensor::unmap()
{
    unmap(CLScheduler::get().queue());
}

void ICLTensor::clear(cl::CommandQueue &queue)
{
    TIDEPOOL_THROW_IF(buffer() != nullptr || parent_tensor() != nullptr,
                      "clear: the tensor is mapped, or is a sub-tensor");
    add_error_context("clear: the tensor", gpu::check_buffer_unmapped(cl_buffer_range().buffer))
        .throw_if_error();
    fill_with_zeros(queue, cl_buffer_range(), capacity());
}

std::uint8_t *CLSubTensor::do_map(cl::CommandQueue & /*queue*/, bool /*blocking*/)
{
    return get_checked_parent().buffer();
}

ICLTensor &CLSubTensor::get_checked_parent() const
{
    TIDEPOOL_THROW_IF(parent_tensor() == nullptr, "CLSubTensor: there is no parent");
    return *static_cast<ICLTensor *>(const_cast<ITensor *>(parent_tensor()));
}

Status CLTensorAllocator::import_memory(const cl::Buffer &buffer)
{
    State &tensor   = state();
    auto   imported = std::make_unique<CLBufferMemoryRegion>(buffer);
    TIDEPOOL_RETURN_ERROR_IF(buffer() == nullptr, "import_memory: the buffer is null");
    TIDEPOOL_RETURN_ERROR_IF(tensor.group != nullptr,
                             "import_memory: the tensor is managed by a memory group");
    TIDEPOOL_RETURN_ERROR_IF(imported->size() < tensor.info->total_size(),
                             "import_memory: the buffer has {} bytes but the tensor needs {}",
                             imported->size(), tensor.info->total_size());
    TIDEPOOL_RETURN_ERROR_IF(imported->get_range().context != CLScheduler::get().context()(),
                             "import_memory: the buffer belongs to another context than the scheduler's");
    tensor.memory->set_owned_region(std::move(imported));
    tensor.update_capacity();
    tensor.is_imported = true;
    return {};
}

const cl::Buffer &CLTensorAllocator::cl_data() const
{
    state().record_access();
    return region() != nullptr ? region()->cl_data(capacity())
                               : platform::get_singleton([] { return cl::Buffer(); });
}

CLBufferRange CLTensorAllocator::cl_buffer_range() const
{
    return region() != nullptr ? region()->get_range() : CLBufferRange();
}

std::uint8_t *CLTensorAllocator::map(cl::CommandQueue &queue, bool blocking)
{
    TIDEPOOL_THROW_IF(region() == nullptr,
                      "map: the tensor has no memory; allocate() it, and acquire() its group if it has one");
    state().record_access();
    const memory::ManagedTensor *const managed = memory::Group::find_managed_tensor(state());
    return static_cast<std::uint8_t *>(region()->map(
        queue, blocking, capacity(), gpu::describe_tensor(info(), managed != nullptr ? managed->name : "")));
}

void CLTensorAllocator::unmap(cl::CommandQueue &queue, std::uint8_t * /*mapping*/)
{
    if (region() != nullptr)
    {
        region()->unmap(queue);
    }
}

std::uint8_t *CLTensorAllocator::data() const
{
    return region() != nullptr ? static_cast<std::uint8_t *>(region()->buffer()) : nullptr;
}

std::unique_ptr<IMemory> CLTensorAllocator::make_memory() const
{
    return std::make_unique<CLMemory>();
}

std::unique_ptr<IMemoryRegion> CLTensorAllocator::make_region(std::size_t size,
                                                              std::size_t /*alignment*/) const
{
    auto new_region = std::make_unique<CLBufferMemoryRegion>(CL_MEM_READ_WRITE, size);
    fill_with_zeros(CLScheduler::get().queue(), new_region->get_range(), size);
    return new_region;
}

std::size_t CLTensorAllocator::get_min_alignment() const
{
    return gpu::Context::get_current()->alignment();
}

CLBufferMemoryRegion *CLTensorAllocator::region() const
{
    return state().capacity > 0 ? static_cast<CLMemory &>(*state().memory).cl_region() : nullptr;
}
} // namespace arm_compute
