#include "arm_compute/runtime/ISimpleLifetimeManager.h"

#include "arm_compute/runtime/BlobLifetimeManager.h"
#include "arm_compute/runtime/BlobMemoryPool.h"
#include "arm_compute/runtime/OffsetLifetimeManager.h"
#include "arm_compute/runtime/OffsetMemoryPool.h"
#include "src/core/ErrorFormat.h"
#include "src/runtime/memory/Blocks.h"

#include <utility>

namespace arm_compute
{
void ISimpleLifetimeManager::register_group(IMemoryGroup *group)
{
    if (_open_lifetimes == 0)
    {
        reset_lifetime_set();
        _active_group = group;
    }
}

bool ISimpleLifetimeManager::release_group(IMemoryGroup *group)
{
    if (group == nullptr)
    {
        return false;
    }
    if (group == _active_group)
    {
        reset_lifetime_set();
    }
    return !std::exchange(group->mappings(), {}).empty();
}

void ISimpleLifetimeManager::start_lifetime(void *object)
{
    TIDEPOOL_THROW_IF(_active_group == nullptr || _active_elements.contains(object), "start_lifetime: {}",
                      _active_group == nullptr ? "no group is registered"
                                               : "the lifetime has already started");
    _active_elements[object] = {.id = object, .index = _active_buffers.size()};
    _active_buffers.push_back({.lower = _clock++});
    ++_open_lifetimes;
}

void ISimpleLifetimeManager::end_lifetime(void *object, IMemory &memory, std::size_t size,
                                          std::size_t alignment)
{
    const auto found = _active_elements.find(object);
    TIDEPOOL_THROW_IF(found == _active_elements.end() || found->second.status,
                      "end_lifetime: the lifetime is not open");
    Element &element = found->second;
    element          = {object, &memory, size, alignment, true, element.index};

    planner::Buffer &buffer = _active_buffers[element.index];
    buffer                  = {buffer.lower, _clock, size, std::max<std::size_t>(alignment, 1)};
    if (--_open_lifetimes == 0)
    {
        plan_lifetime_set();
    }
}

bool ISimpleLifetimeManager::are_all_finalized() const
{
    // update_blobs_and_mappings() may call this, and means the set that it is planning.
    return _open_lifetimes == 0 && (_is_planning || !has_open_lifetime_sets());
}

void ISimpleLifetimeManager::plan_lifetime_set()
{
    if (needs_blobs())
    {
        const planner::BlobPlan plan = planner::plan_blobs(_active_buffers);
        std::vector<Blob>       blobs(plan.blobs.size());
        for (const auto &[id, element] : _active_elements)
        {
            Blob &blob         = blobs.at(plan.blob_of[element.index]);
            blob.id            = id;
            blob.max_size      = std::max(blob.max_size, element.size);
            blob.max_alignment = std::max(blob.max_alignment, element.alignment);
            blob.bound_elements.insert(id);
        }
        _free_blobs.assign(std::move_iterator(blobs.begin()), std::move_iterator(blobs.end()));
    }
    _is_planning = true;
    update_blobs_and_mappings();
    reset_lifetime_set();
}

void ISimpleLifetimeManager::reset_lifetime_set()
{
    _active_group = nullptr;
    _active_elements.clear();
    _active_buffers.clear();
    _free_blobs.clear();
    _is_planning    = false;
    _clock          = 0;
    _open_lifetimes = 0;
}

std::unique_ptr<IMemoryPool> BlobLifetimeManager::create_pool(IAllocator *allocator)
{
    return std::make_unique<BlobMemoryPool>(allocator, _blobs);
}

void BlobLifetimeManager::update_blobs_and_mappings()
{
    Blocks required;
    for (const Blob &blob : _free_blobs)
    {
        for (void *id : blob.bound_elements)
        {
            _active_group->mappings()[_active_elements.at(id).handle] = required.size();
        }
        required.emplace_back(blob.max_size, blob.max_alignment, blob.bound_elements.size());
    }
    memory::grow_to_cover(_blobs, required);
}

std::unique_ptr<IMemoryPool> OffsetLifetimeManager::create_pool(IAllocator *allocator)
{
    return std::make_unique<OffsetMemoryPool>(allocator, _block);
}

void OffsetLifetimeManager::update_blobs_and_mappings()
{
    const planner::OffsetPlan plan = _search ? planner::search_offsets(_active_buffers, *_search).plan
                                             : planner::plan_offsets(_active_buffers);
    TIDEPOOL_THROW_IF(_search && plan.size > _search->capacity.value_or(plan.size),
                      "the best plan found needs {} bytes, but the capacity is {}", plan.size,
                      *_search->capacity);
    for (const auto &[id, element] : _active_elements)
    {
        const std::size_t offset                  = plan.offsets[element.index];
        _active_group->mappings()[element.handle] = offset;
        memory::grow_to_cover(_block, {offset + element.size, element.alignment, _active_elements.size()});
    }
}
} // namespace arm_compute
