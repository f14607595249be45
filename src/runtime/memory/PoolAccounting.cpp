#include "src/runtime/memory/PoolAccounting.h"

#include "src/core/ErrorFormat.h"
#include "src/core/ScopeFail.h"

#include <utility>

namespace arm_compute::memory
{
namespace
{
using Role = MemoryGroup::Role;

std::size_t get_pool_bytes(const IMemoryPool &pool)
{
    return pool.blocks() != nullptr ? get_total_bytes(*pool.blocks()) : 0;
}

bool must_grow(const IMemoryPool &pool, const Blocks &required)
{
    return pool.blocks() != nullptr && !covers(*pool.blocks(), required);
}
} // namespace

PoolRequirements::Entry PoolAccounting::replace(std::span<const PoolRequirements::Entry> retired,
                                                PoolRequirement                          requirement)
{
    const Lock lock = lock_records();
    if (_budget)
    {
        PoolRequirements::Demand demand = _requirements.get_demand(retired);
        demand.add(requirement);
        require_budget(demand, _manager.pool_manager()->num_pools());
        _must_shrink = true;
    }
    const auto entry = _requirements.add(std::move(requirement));
    std::ranges::for_each(retired, [&](PoolRequirements::Entry old) { _requirements.remove(old); });
    return entry;
}

void PoolAccounting::remove(PoolRequirements::Entry entry) noexcept
{
    const Lock lock = lock_records();
    _requirements.remove(entry);
}

IMemoryPool &PoolAccounting::acquire_pool(const Blocks &required, Role role)
{
    if (IMemoryPool *const scratch = role == Role::Scratch ? try_acquire_scratch_pool(required) : nullptr)
    {
        return *scratch;
    }

    // This may block, so the records are not locked yet. Until they are, trim() may still shrink the pool.
    IMemoryPool *const pool = _manager.pool_manager()->lock_pool();
    TIDEPOOL_THROW_IF(pool == nullptr,
                      "acquire: the pool manager has no pool; call populate() on the memory manager first");
    const ScopeFail unlock([&] { _manager.pool_manager()->unlock_pool(pool); });

    const Lock  lock   = lock_records();
    PoolRecord &record = get_record(*pool);
    if (std::exchange(_must_shrink, false))
    {
        // Once the pool is acquired it cannot shrink to make room for a scratch pool.
        const std::size_t scratch_bytes =
            get_total_bytes(_requirements.get_demand().get_scratch_pool_blocks()) *
            _manager.pool_manager()->num_pools();
        if (!is_within_budget(get_held_bytes() + scratch_bytes))
        {
            shrink_free_pools();
        }
    }
    if (must_grow(*pool, required))
    {
        // Growing to fit every group at once avoids a reallocation for each.
        grow(*pool, _requirements.get_demand().pool);
    }
    record.holder      = std::this_thread::get_id();
    record.holder_role = role;
    return *pool;
}

/// Returns a scratch pool if a main pool would block on a group of tensors, which stays acquired until the
/// function has run. Otherwise null.
IMemoryPool *PoolAccounting::try_acquire_scratch_pool(const Blocks &required)
{
    const Lock lock          = lock_records();
    const bool has_free_pool = std::ranges::any_of(_records, [](const PoolRecord &record)
                                                   { return !record.is_scratch() && !record.is_acquired(); });
    const auto is_blocking   = [&](const PoolRecord &record)
    {
        return !record.is_scratch() && record.is_acquired() &&
               (record.holder == std::this_thread::get_id() ||
                (!has_free_pool && record.holder_role == Role::Tensors));
    };
    const auto held = std::ranges::find_if(_records, is_blocking);
    if (held == _records.end())
    {
        return nullptr;
    }

    const auto  free_scratch = std::ranges::find_if(_records, [](const PoolRecord &record)
                                                    { return record.is_scratch() && !record.is_acquired(); });
    PoolRecord &scratch      = free_scratch != _records.end() ? *free_scratch : add_scratch_pool(*held->pool);
    scratch.holder           = std::this_thread::get_id();
    const ScopeFail undo([&] { scratch.holder = {}; });
    if (must_grow(*scratch.pool, required))
    {
        grow(*scratch.pool, required);
    }
    return scratch.pool;
}

void PoolAccounting::release_pool(IMemoryPool &pool) noexcept
{
    Lock        lock       = lock_records();
    PoolRecord &record     = get_record(pool);
    const bool  is_scratch = record.is_scratch();
    record.holder          = {};
    try
    {
        if (record.is_trim_due)
        {
            shrink(record);
        }
    }
    catch (const std::exception &)
    {
        // The pool is left smaller than the plan. The next acquire() grows it, or reports why it cannot.
    }
    lock.unlock();
    if (!is_scratch)
    {
        _manager.pool_manager()->unlock_pool(&pool);
    }
}

void PoolAccounting::populate(IAllocator &allocator, std::size_t count)
{
    const Lock        planning_lock = lock_planning();
    const Lock        records_lock  = lock_records();
    ILifetimeManager &lifetimes     = *_manager.lifetime_manager();
    IPoolManager     &pools         = *_manager.pool_manager();
    TIDEPOOL_THROW_IF(lifetimes.has_open_lifetime_sets() || !lifetimes.are_all_finalized(),
                      "populate: a lifetime is still open; call allocate() on every managed tensor first");
    TIDEPOOL_THROW_IF(pools.num_pools() != 0, "populate: the manager already has pools; call clear() first");
    const PoolRequirements::Demand demand  = _requirements.get_demand();
    const Blocks                   scratch = demand.get_scratch_pool_blocks();
    require_budget(demand, count);
    if (!is_within_budget(saturating_multiply(count, get_total_bytes(lifetimes.high_water_mark()) +
                                                         get_total_bytes(scratch))))
    {
        trim();
    }

    const ScopeFail                           undo([&] { _records.clear(); });
    std::vector<std::unique_ptr<IMemoryPool>> new_pools;
    for (std::size_t index = 0; index < count; ++index)
    {
        IMemoryPool *const pool = new_pools.emplace_back(lifetimes.create_pool(&allocator)).get();
        TIDEPOOL_THROW_IF(pool == nullptr, "populate: the lifetime manager made no pool");
        get_record(*pool);
        if (!scratch.empty())
        {
            add_scratch_pool(*pool).pool->resize(scratch);
        }
    }
    // A user-defined lifetime manager may create pools larger than its plans.
    require_budget(get_held_bytes());
    try
    {
        std::ranges::for_each(new_pools, [&](std::unique_ptr<IMemoryPool> &pool)
                              { pools.register_pool(std::move(pool)); });
    }
    catch (...)
    {
        pools.clear_pools();
        throw;
    }
    _peak_bytes = std::max(_peak_bytes, get_held_bytes());
}

void PoolAccounting::clear()
{
    const Lock lock = lock_records();
    TIDEPOOL_THROW_IF(std::ranges::any_of(_records, &PoolRecord::is_acquired),
                      "clear: a pool is in use; release() every group of the manager first");
    _manager.pool_manager()->clear_pools();
    _records.clear();
}

void PoolAccounting::trim()
{
    const Lock planning_lock = lock_planning();
    const Lock records_lock  = lock_records();
    _manager.lifetime_manager()->set_high_water_mark(_requirements.get_demand().pool);
    shrink_free_pools();
}

void PoolAccounting::set_budget(std::optional<std::size_t> bytes)
{
    const Lock      planning_lock = lock_planning();
    const Lock      records_lock  = lock_records();
    const ScopeFail undo([this, previous = std::exchange(_budget, bytes)] { _budget = previous; });
    require_budget(_requirements.get_demand(), _manager.pool_manager()->num_pools());
    if (!is_within_budget(get_held_bytes()))
    {
        trim();
    }
    _must_shrink = _budget.has_value();
}

std::optional<std::size_t> PoolAccounting::budget()
{
    const Lock lock = lock_records();
    return _budget;
}

MemoryStatistics PoolAccounting::statistics()
{
    const Lock       lock       = lock_records();
    MemoryStatistics statistics = _requirements.get_statistics();
    statistics.held_bytes       = get_held_bytes();
    statistics.peak_bytes       = std::max(_peak_bytes, statistics.held_bytes);
    statistics.growths          = _growth_count;
    return statistics;
}

PoolAccounting::Lock PoolAccounting::lock_records()
{
    Lock lock(_records_mutex);
    _records.remove_if([](const PoolRecord &record) { return record.lifetime_token.expired(); });
    return lock;
}

PoolAccounting::PoolRecord &PoolAccounting::get_record(IMemoryPool &pool)
{
    const auto found = std::ranges::find(_records, &pool, &PoolRecord::pool);
    return found != _records.end() ? *found
                                   : _records.emplace_back(PoolRecord{&pool, pool.get_lifetime_token()});
}

PoolAccounting::PoolRecord &PoolAccounting::add_scratch_pool(IMemoryPool &main_pool)
{
    std::unique_ptr<IMemoryPool> scratch = main_pool.make_scratch_pool();
    PoolRecord                  &record  = get_record(*scratch);
    record.owned                         = std::move(scratch);
    return record;
}

std::size_t PoolAccounting::get_held_bytes() const
{
    return std::transform_reduce(_records.begin(), _records.end(), std::size_t{0}, std::plus(),
                                 [](const PoolRecord &record) { return get_pool_bytes(*record.pool); });
}

void PoolAccounting::require_budget(std::size_t bytes) const
{
    TIDEPOOL_THROW_AS_IF(OutOfMemoryError, !is_within_budget(bytes),
                         "the pools would need {} bytes, but the manager's budget is {} bytes", bytes,
                         *_budget);
}

void PoolAccounting::require_budget(const PoolRequirements::Demand &demand, std::size_t pools) const
{
    require_budget(saturating_multiply(demand.get_bytes_per_pool(), std::max<std::size_t>(pools, 1)));
}

void PoolAccounting::grow(IMemoryPool &pool, const Blocks &required)
{
    const auto get_total_bytes_with = [&](const Blocks &blocks)
    { return saturating_add(get_held_bytes() - get_pool_bytes(pool), get_total_bytes(blocks)); };

    // Keep the pool's current size, for the shapes that needed it, unless there is a budget.
    Blocks target = required;
    if (!_budget)
    {
        grow_to_cover(target, *pool.blocks());
    }
    else if (!is_within_budget(get_total_bytes_with(target)))
    {
        shrink_free_pools();
        require_budget(get_total_bytes_with(target));
    }
    pool.resize(target);
    ++_growth_count;
    _peak_bytes = std::max(_peak_bytes, get_held_bytes());
}

void PoolAccounting::shrink_free_pools()
{
    for (PoolRecord &record : _records)
    {
        record.is_trim_due = true;
        if (!record.is_acquired())
        {
            shrink(record);
        }
    }
}

void PoolAccounting::shrink(PoolRecord &record)
{
    record.is_trim_due = false;
    if (record.pool->blocks() == nullptr || !record.pool->can_shrink())
    {
        return;
    }
    const PoolRequirements::Demand demand = _requirements.get_demand();
    const Blocks                  &held   = *record.pool->blocks();
    Blocks target = record.is_scratch() ? demand.get_scratch_pool_blocks() : demand.pool;
    target.resize(std::min(target.size(), held.size()));
    for (std::size_t index = 0; index < target.size(); ++index)
    {
        target[index].size      = std::min(target[index].size, held[index].size);
        target[index].alignment = std::min(target[index].alignment, held[index].alignment);
    }
    record.pool->resize(target);
}
} // namespace arm_compute::memory
