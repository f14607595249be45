#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/runtime/ILifetimeManager.h"
#include "arm_compute/runtime/MemoryPlanner.h"

#include <cstddef>
#include <cstdint>
#include <list>
#include <map>
#include <set>
#include <vector>

namespace arm_compute
{
/// A lifetime manager that records each lifetime set, and delegates placement to update_blobs_and_mappings().
class TIDEPOOL_EXPORT ISimpleLifetimeManager : public ILifetimeManager
{
public:
    void register_group(IMemoryGroup *group) override;
    bool release_group(IMemoryGroup *group) override;
    void start_lifetime(void *object) override;
    void end_lifetime(void *object, IMemory &memory, std::size_t size, std::size_t alignment) override;
    bool are_all_finalized() const override;

protected:
    struct Element
    {
        void       *id        = nullptr;
        IMemory    *handle    = nullptr;
        std::size_t size      = 0;
        std::size_t alignment = 0;
        bool        status    = false; ///< Whether the lifetime has ended.
        std::size_t index     = 0;     ///< Index into `_active_buffers`.
    };

    /// Elements with pairwise disjoint lifetimes.
    struct Blob
    {
        void            *id            = nullptr;
        std::size_t      max_size      = 0;
        std::size_t      max_alignment = 0;
        std::set<void *> bound_elements;
    };

    /// Called when a lifetime set is complete, to write `_active_group->mappings()` from the members below.
    virtual void update_blobs_and_mappings() = 0;

    /// Override to return false if `_free_blobs` is not read, which skips computing it.
    virtual bool needs_blobs() const { return true; }

    IMemoryGroup             *_active_group = nullptr;
    std::map<void *, Element> _active_elements;
    /// The lifetime set as planner input, ordered by lifetime start.
    std::vector<planner::Buffer> _active_buffers;
    /// The assignment of the lifetime set to blobs, largest first.
    std::list<Blob> _free_blobs;

private:
    void plan_lifetime_set();
    void reset_lifetime_set();

    std::int64_t             _clock = 0;
    std::atomic<bool>        _is_planning{false};
    std::atomic<std::size_t> _open_lifetimes{0};
};
} // namespace arm_compute
