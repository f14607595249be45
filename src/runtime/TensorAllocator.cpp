#include "arm_compute/runtime/TensorAllocator.h"

#include "arm_compute/core/SubTensorInfo.h"
#include "src/core/ErrorFormat.h"
#include "src/runtime/TensorState.h"

namespace arm_compute
{
void TensorAllocator::init(const TensorAllocator &parent, const Coordinates &origin, TensorInfo &sub_info)
{
    TIDEPOOL_THROW_IF(state().group != nullptr || &parent == this, "init: {}",
                      &parent == this ? "a tensor cannot be a view of itself"
                                      : "a managed tensor cannot be a view");
    const State &parent_state = parent.state();
    sub_info                  = TensorInfo(SubTensorInfo(parent_state.info, sub_info.tensor_shape(), origin));
    free();
    init(sub_info);
    state().view_source =
        parent_state.view_source.expired() ? std::weak_ptr(parent._state) : parent_state.view_source;
}

Status TensorAllocator::import_memory(void *memory)
{
    State &tensor = state();
    TIDEPOOL_RETURN_ERROR_IF(memory == nullptr, "import_memory: the pointer is null");
    TIDEPOOL_RETURN_ERROR_IF(tensor.group != nullptr,
                             "import_memory: the tensor is managed by a memory group");
    TIDEPOOL_RETURN_ERROR_IF(tensor.alignment != 0 &&
                                 reinterpret_cast<std::uintptr_t>(memory) % tensor.alignment != 0,
                             "import_memory: the pointer is not aligned to {} bytes", tensor.alignment);
    static_cast<Memory &>(*tensor.memory).borrow(memory, tensor.info->total_size());
    tensor.update_capacity();
    tensor.is_imported = true;
    return {};
}

std::uint8_t *TensorAllocator::data() const
{
    const std::shared_ptr<State> view_source = state().view_source.lock();
    const State                 &owner       = view_source != nullptr ? *view_source : state();
    IMemoryRegion *const         region      = owner.memory->region();
    if (region == nullptr || owner.capacity == 0)
    {
        return nullptr;
    }
    owner.record_access();
    return static_cast<std::uint8_t *>(region->buffer());
}

std::unique_ptr<IMemory> TensorAllocator::make_memory() const
{
    return std::make_unique<Memory>();
}

std::unique_ptr<IMemoryRegion> TensorAllocator::make_region(std::size_t size, std::size_t alignment) const
{
    return std::make_unique<MemoryRegion>(size, alignment);
}
} // namespace arm_compute
