#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/runtime/IMemoryGroup.h"
#include "arm_compute/runtime/IMemoryManager.h"

#include <iosfwd>
#include <memory>
#include <string_view>

namespace arm_compute
{
/// Plans its tensors' memory with a manager, and holds one of that manager's pools while it is acquired.
///
/// A lifetime set opens at the first manage() and is planned when its last tensor is allocated. The lifetime
/// sets of one group alias the same memory. Managing a tensor again replaces its entire previous set.
///
/// A group and its tensors are not thread-safe; different groups of one manager may be used concurrently.
/// Moving a group preserves its plan, and destroying it releases its pool.
class TIDEPOOL_EXPORT MemoryGroup final : public IMemoryGroup
{
public:
    enum class Role
    {
        Tensors, ///< Always holds a whole pool.
        Scratch ///< For a function's temporaries: uses a scratch pool instead of waiting for a Tensors group.
    };

    /// If `manager` is null the group has no effect, and its tensors allocate their own memory.
    MemoryGroup(std::shared_ptr<IMemoryManager> manager = nullptr, Role role = Role::Tensors);
    MemoryGroup(MemoryGroup &&) noexcept;
    MemoryGroup &operator=(MemoryGroup &&) noexcept;
    ~MemoryGroup() override;

    /// Starts the lifetime of `object`. Throws if the group is acquired, or if `object` owns memory or
    /// belongs to another group.
    void manage(IMemoryManageable *object) override { manage(object, {}); }

    /// `name` appears in error messages and in write_svg().
    void manage(IMemoryManageable *object, std::string_view name);

    /// Throws if the budget or the lifetime manager rejects the plan of the lifetime set. The set is then
    /// discarded, and the previous plan remains in effect.
    void finalize_memory(IMemoryManageable *object, IMemory &memory, std::size_t size,
                         std::size_t alignment) override;

    /// Plans dynamic tensors for the shapes inferred from the current input shapes. Then locks a free pool,
    /// blocking if necessary, and grows it to fit the plan. The tensors' contents are unspecified.
    /// @throws std::runtime_error If a lifetime is open, the plan exceeds the budget, or no pool can ever
    /// become free.
    void acquire() override;

    /// Does nothing unless the group is acquired.
    void release() override;

    MemoryMappings &mappings() override;

    /// Writes the plan to `out` as SVG: time on the x axis, offset on the y axis, and one box per tensor.
    void write_svg(std::ostream &out) const;

private:
    std::unique_ptr<memory::Group> _group; // Null without a manager.
    MemoryMappings                 _no_mappings;
};
} // namespace arm_compute
