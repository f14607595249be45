#pragma once

#include "arm_compute/runtime/ITensorAllocator.h"
#include "src/runtime/DynamicTensor.h"

#include <memory>

namespace arm_compute
{
/// The state of a tensor, whose address is stable when the tensor is moved.
class ITensorAllocator::State final : public IMemoryManageable, public DynamicTensor
{
public:
    explicit State(std::unique_ptr<IMemory> handle) : memory(std::move(handle)) {}
    ~State() override { leave_group(); }

    void associate_memory_group(IMemoryGroup *new_group) override;
    void restore_capacity(std::size_t size) noexcept override { capacity = size; }
    using IMemoryManageable::record_access;

    ITensorInfo &get_info() const override { return *info; }
    void         grow_memory(const Backend &backend) override;

    void renew_identity();
    /// Records that the tensor has, or is planned to have, memory of its current size.
    void update_capacity();

    TensorInfo  own_info;
    TensorInfo *info      = &own_info;
    std::size_t alignment = 0;

    std::unique_ptr<IMemory> memory;
    std::weak_ptr<State>     view_source; ///< The tensor whose memory this one is a view of.
    IMemoryGroup            *group          = nullptr;
    IMemoryManageable       *managed_object = this; ///< The object that the group knows.
    std::size_t              capacity       = 0;
    std::uint64_t            identity       = 0;
    /// Whether the memory comes from import_memory().
    bool is_imported = false;
};
} // namespace arm_compute
