#pragma once

#include "arm_compute/runtime/MemoryGroup.h"
#include "src/runtime/memory/Blocks.h"

#include <list>
#include <span>

namespace arm_compute::memory
{
/// The pool blocks that one planned lifetime set requires.
struct PoolRequirement
{
    MemoryGroup::Role role = MemoryGroup::Role::Tensors;
    Blocks            blocks;
    std::size_t       lower_bound = 0;
    std::size_t       unshared    = 0;
};

/// The requirements of all of a manager's current lifetime sets.
class PoolRequirements
{
public:
    using Entry = std::list<PoolRequirement>::const_iterator;

    /// The combined requirements.
    struct Demand
    {
        void add(const PoolRequirement &requirement)
        {
            grow_to_cover(pool, requirement.blocks);
            if (requirement.role == MemoryGroup::Role::Scratch)
            {
                grow_to_cover(scratch, requirement.blocks);
            }
            has_tensors = has_tensors || requirement.role == MemoryGroup::Role::Tensors;
        }

        /// A separate scratch pool is needed only if a group of tensors can hold the main pool meanwhile.
        Blocks      get_scratch_pool_blocks() const { return has_tensors ? scratch : Blocks(); }
        std::size_t get_bytes_per_pool() const
        {
            return saturating_add(get_total_bytes(pool), has_tensors ? get_total_bytes(scratch) : 0);
        }

        Blocks pool;
        Blocks scratch;
        bool   has_tensors = false;
    };

    Entry add(PoolRequirement requirement)
    {
        return _requirements.insert(_requirements.end(), std::move(requirement));
    }
    void remove(Entry entry) { _requirements.erase(entry); }

    Demand get_demand(std::span<const Entry> excluded = {}) const
    {
        Demand demand;
        for (auto requirement = _requirements.begin(); requirement != _requirements.end(); ++requirement)
        {
            if (!std::ranges::contains(excluded, requirement))
            {
                demand.add(*requirement);
            }
        }
        return demand;
    }

    /// The statistics of the plans. Those of the pools are left at 0.
    MemoryStatistics get_statistics() const
    {
        MemoryStatistics statistics;
        statistics.planned_bytes = get_total_bytes(get_demand().pool);
        for (const PoolRequirement &requirement : _requirements)
        {
            statistics.lower_bound_bytes = std::max(statistics.lower_bound_bytes, requirement.lower_bound);
            statistics.unshared_bytes += requirement.unshared;
        }
        return statistics;
    }

private:
    std::list<PoolRequirement> _requirements;
};
} // namespace arm_compute::memory
