#include "arm_compute/runtime/ITensorAllocator.h"

#include "src/core/ErrorFormat.h"
#include "src/core/Saturating.h"
#include "src/runtime/HostMemory.h"
#include "src/runtime/TensorState.h"

#include <atomic>

namespace arm_compute
{
void ITensorAllocator::State::associate_memory_group(IMemoryGroup *new_group)
{
    if (new_group == nullptr)
    {
        memory->set_region(nullptr);
        capacity = 0;
        own_info.set_is_resizable(true);
    }
    else if (group != nullptr && group != new_group)
    {
        throw_error("manage: the tensor already belongs to another group");
    }
    else if (group == nullptr && (memory->region() != nullptr || !view_source.expired()))
    {
        throw_error("manage: the tensor already has memory; call free() on its allocator first");
    }
    group          = new_group;
    managed_object = this;
}

void ITensorAllocator::State::grow_memory(const Backend &backend)
{
    if (group == nullptr && !is_imported && view_source.expired())
    {
        memory->set_owned_region(backend.make_allocator()->make_region(
            info->total_size(), std::max(resolve_alignment(alignment), backend.alignment())));
        update_capacity();
    }
}

void ITensorAllocator::State::renew_identity()
{
    static std::atomic<std::uint64_t> last_identity{0};
    identity = ++last_identity;
}

void ITensorAllocator::State::update_capacity()
{
    capacity = info->total_size();
    info->set_is_resizable(false);
    view_source.reset();
    is_imported = false;
    renew_identity();
}

ITensorAllocator::ITensorAllocator() noexcept                               = default;
ITensorAllocator::ITensorAllocator(ITensorAllocator &&) noexcept            = default;
ITensorAllocator &ITensorAllocator::operator=(ITensorAllocator &&) noexcept = default;
ITensorAllocator::~ITensorAllocator()                                       = default;

void ITensorAllocator::init(const TensorInfo &info, std::size_t alignment)
{
    resolve_alignment(alignment);
    state().own_info = info;
    soft_init(state().own_info, alignment);
}

void ITensorAllocator::soft_init(TensorInfo &info, std::size_t alignment)
{
    resolve_alignment(alignment);
    state().info      = &info;
    state().alignment = alignment;
    state().renew_identity();
}

TensorInfo &ITensorAllocator::info()
{
    return *state().info;
}

const TensorInfo &ITensorAllocator::info() const
{
    return *state().info;
}

std::size_t ITensorAllocator::alignment() const
{
    return state().alignment;
}

void ITensorAllocator::allocate()
{
    State            &tensor = state();
    const std::size_t size   = tensor.info->total_size();
    TIDEPOOL_THROW_IF(size > max_tensor_bytes, "allocate: a tensor of {} is too large; the limit is {} bytes",
                      to_string(tensor.info->tensor_shape()), max_tensor_bytes);
    if (tensor.group != nullptr)
    {
        tensor.group->finalize_memory(tensor.managed_object, *tensor.memory, size,
                                      std::max(resolve_alignment(tensor.alignment), get_min_alignment()));
    }
    else
    {
        tensor.memory->set_owned_region(make_region(size, resolve_alignment(tensor.alignment)));
    }
    tensor.update_capacity();
}

void ITensorAllocator::free()
{
    State &tensor = state();
    tensor.memory->set_region(nullptr);
    tensor.view_source.reset();
    tensor.capacity    = 0;
    tensor.is_imported = false;
    tensor.info->set_is_resizable(true);
}

bool ITensorAllocator::is_allocated() const
{
    return capacity() > 0;
}

std::size_t ITensorAllocator::capacity() const
{
    const std::shared_ptr<State> view_source = state().view_source.lock();
    const State                 &owner       = view_source != nullptr ? *view_source : state();
    // A user-defined group may provide less memory than was planned.
    const IMemoryRegion *const region = owner.memory->region();
    return region != nullptr ? std::min(owner.capacity, region->size()) : owner.capacity;
}

std::uint64_t ITensorAllocator::identity() const
{
    // Identities only increase, so the maximum changes when either is renewed.
    const std::shared_ptr<State> view_source = state().view_source.lock();
    return std::max(state().identity, view_source != nullptr ? view_source->identity : 0);
}

void ITensorAllocator::set_associated_memory_group(IMemoryGroup *group, IMemoryManageable *tensor)
{
    state().associate_memory_group(group);
    state().managed_object = tensor;
}

IMemoryManageable &ITensorAllocator::manageable()
{
    return state();
}

ITensorAllocator::State &ITensorAllocator::state() const
{
    if (_state == nullptr)
    {
        _state = std::make_shared<State>(make_memory());
    }
    return *_state;
}
} // namespace arm_compute
