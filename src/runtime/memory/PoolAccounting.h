// A memory manager's accounting: what each planned lifetime set requires, what each pool holds, and which
// thread has acquired it.
//
// Growth, trimming, scratch pools and the budget are decided here, through the public interfaces only, so
// they work the same with a user-defined lifetime manager, pool manager or allocator.
#pragma once

#include "arm_compute/core/Error.h"
#include "arm_compute/runtime/IMemoryManager.h"
#include "src/platform/Fork.h"
#include "src/runtime/memory/PoolRequirements.h"

#include <list>
#include <mutex>
#include <optional>
#include <span>
#include <thread>

namespace arm_compute::memory
{
class PoolAccounting
{
public:
    using Mutex = platform::ForkSafeMutex<std::recursive_mutex>;
    using Lock  = std::unique_lock<Mutex>;

    explicit PoolAccounting(IMemoryManager &manager) : _manager(manager) {}

    /// Serializes the calls to the lifetime manager. Pools can be acquired meanwhile, however long planning
    /// takes.
    [[nodiscard]] Lock lock_planning() { return Lock(_planning_mutex); }

    /// Replaces the `retired` entries with `requirement`. Throws, and changes nothing, if that exceeds the
    /// budget.
    PoolRequirements::Entry replace(std::span<const PoolRequirements::Entry> retired,
                                    PoolRequirement                          requirement);
    void                    remove(PoolRequirements::Entry entry) noexcept;

    /// Returns a pool that covers `required`. It neither moves nor shrinks until release_pool().
    IMemoryPool &acquire_pool(const Blocks &required, MemoryGroup::Role role);
    void         release_pool(IMemoryPool &pool) noexcept;

    void                       populate(IAllocator &allocator, std::size_t count);
    void                       clear();
    void                       trim();
    void                       set_budget(std::optional<std::size_t> bytes);
    std::optional<std::size_t> budget();
    MemoryStatistics           statistics();

private:
    struct PoolRecord
    {
        bool is_scratch() const { return owned != nullptr; }
        bool is_acquired() const { return holder != std::thread::id(); }

        IMemoryPool                 *pool;
        std::weak_ptr<const void>    lifetime_token; ///< The pool manager may destroy a pool without notice.
        std::unique_ptr<IMemoryPool> owned{};        ///< Set for a scratch pool.
        std::thread::id              holder{};
        MemoryGroup::Role            holder_role{};
        bool                         is_trim_due = false;
    };

    /// Also serializes the calls to the allocator, which may call back in. Lock order: after lock_planning().
    [[nodiscard]] Lock lock_records();

    PoolRecord  &get_record(IMemoryPool &pool);
    PoolRecord  &add_scratch_pool(IMemoryPool &main_pool);
    IMemoryPool *try_acquire_scratch_pool(const Blocks &required);

    std::size_t get_held_bytes() const;
    bool        is_within_budget(std::size_t bytes) const { return bytes <= _budget.value_or(bytes); }
    void        require_budget(std::size_t bytes) const;
    void        require_budget(const PoolRequirements::Demand &demand, std::size_t pools) const;

    void grow(IMemoryPool &pool, const Blocks &required);
    void shrink_free_pools();
    void shrink(PoolRecord &record);

    IMemoryManager            &_manager;
    Mutex                      _planning_mutex;
    Mutex                      _records_mutex;
    PoolRequirements           _requirements;
    std::list<PoolRecord>      _records;
    std::optional<std::size_t> _budget;
    /// Set by a new plan or budget, until the pools have been shrunk to fit the budget.
    bool        _must_shrink  = false;
    std::size_t _peak_bytes   = 0;
    std::size_t _growth_count = 0;
};
} // namespace arm_compute::memory
