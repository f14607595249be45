// The implementation of a MemoryGroup, whose address is stable when that is moved.
//
// A group records a whole lifetime set before it reports it to the lifetime manager. So the sets of different
// groups and threads never interleave, and a failed plan leaves the previous one in effect.
#pragma once

#include "src/runtime/memory/ManagedTensor.h"
#include "src/runtime/memory/PoolAccounting.h"

#include <iosfwd>
#include <list>
#include <memory>
#include <string_view>
#include <vector>

namespace arm_compute::memory
{
class ShapePropagation;

class Group final : public IMemoryGroup
{
public:
    Group(std::shared_ptr<IMemoryManager> manager, MemoryGroup::Role role);
    Group(const Group &)            = delete;
    Group &operator=(const Group &) = delete;
    ~Group() override;

    void            manage(IMemoryManageable *object) override { manage(object, {}); }
    void            manage(IMemoryManageable *object, std::string_view name);
    void            finalize_memory(IMemoryManageable *object, IMemory &memory, std::size_t size,
                                    std::size_t alignment) override;
    void            acquire() override;
    void            release() noexcept override;
    MemoryMappings &mappings() override { return _mappings; }

    /// Discards the open lifetime set, and restores its tensors' previous capacities.
    void drop_recorded() noexcept;

    /// Removes a tensor that is being destroyed.
    void remove(ManagedTensor &managed) noexcept;

    /// Null if no group manages `object`.
    static ManagedTensor *find_managed_tensor(const IMemoryManageable &object) { return object._managed; }

    std::list<ManagedTensor> &get_tensors() { return _tensors; }
    MappingType               mapping_type() const { return _manager->lifetime_manager()->mapping_type(); }
    /// The blocks that a pool needs to serve this group.
    Blocks get_required_blocks() const;

    bool is_acquired() const { return _is_acquired; }
    /// True while the group holds a pool in checked mode.
    bool is_checked() const { return _is_checked; }

private:
    PoolAccounting &get_accounting() const { return *_manager->_accounting; }

    ManagedTensor &register_tensor(IMemoryManageable &object);

    void set_open(ManagedTensor &managed, bool is_open) noexcept;

    void plan_dynamic_tensors();
    void replan_set(const LifetimeSet &lifetime_set);

    void            plan_recorded();
    void            adopt_recorded(std::list<LifetimeSet>                            planned,
                                   std::span<const std::list<LifetimeSet>::iterator> retiring,
                                   MemoryMappings                                    previous) noexcept;
    PoolRequirement report_recorded();

    void leave_set(ManagedTensor &managed) noexcept;

    void bind(IMemoryPool &pool);

    std::shared_ptr<IMemoryManager> _manager;
    MemoryGroup::Role               _role;

    std::list<ManagedTensor> _tensors;
    std::size_t              _registered_count = 0;
    std::int64_t             _clock            = 0;

    std::vector<ManagedTensor *> _recorded;
    std::size_t                  _open_lifetimes = 0;

    std::list<LifetimeSet> _lifetime_sets;
    MemoryMappings         _mappings;
    std::optional<Blocks>  _required_blocks; // Cached, so that acquire() allocates nothing.

    std::unique_ptr<ShapePropagation> _propagation; // Null until the group has a dynamic tensor.

    IMemoryPool *_pool        = nullptr;
    bool         _is_acquired = false;
    bool         _is_checked  = false;
};
} // namespace arm_compute::memory
