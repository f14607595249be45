#include "src/runtime/memory/Group.h"

#include "src/core/ErrorFormat.h"
#include "src/core/ScopeFail.h"
#include "src/runtime/memory/Blocks.h"
#include "src/runtime/memory/CheckedMode.h"
#include "src/runtime/memory/ShapePropagation.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace arm_compute::memory
{
namespace
{
/// Whether acquire() chooses the tensor's size.
bool is_planned_dynamically(const ManagedTensor &managed)
{
    return managed.lifetime_set && managed.tensor != nullptr && managed.tensor->get_info().is_dynamic();
}

std::size_t get_required_size(const ManagedTensor &managed, const ShapePropagation &propagation)
{
    return is_planned_dynamically(managed)
               ? std::max(managed.planned.min_size, propagation.get_peak_size(*managed.tensor))
               : managed.planned.size;
}
} // namespace

Group::Group(std::shared_ptr<IMemoryManager> manager, MemoryGroup::Role role)
    : _manager(std::move(manager)), _role(role)
{
}

Group::~Group()
{
    release();
    drop_recorded();
    for (ManagedTensor &managed : _tensors)
    {
        leave_set(managed);
        managed.object->_managed = nullptr;
        managed.object->associate_memory_group(nullptr);
    }
    const auto guard = get_accounting().lock_planning();
    _manager->lifetime_manager()->release_group(this);
}

void Group::manage(IMemoryManageable *object, std::string_view name)
{
    TIDEPOOL_THROW_IF(object == nullptr, "manage: the tensor is null");
    TIDEPOOL_THROW_IF(_is_acquired, "manage: the group is acquired; call release() first");
    ManagedTensor &managed = register_tensor(object->anchor());
    if (!name.empty())
    {
        managed.name = name;
    }
    // A tensor that is already in the open set keeps its start time.
    if (!managed.recorded)
    {
        _recorded.push_back(&managed);
        managed.recorded = {.start = _clock++};
        _manager->lifetime_manager()->_open_set_count += _recorded.size() == 1 ? 1 : 0;
    }
    set_open(managed, true);
}

void Group::finalize_memory(IMemoryManageable *object, IMemory &memory, std::size_t size,
                            std::size_t alignment)
{
    ManagedTensor *const managed = object != nullptr ? object->anchor()._managed : nullptr;
    TIDEPOOL_THROW_IF(managed == nullptr || managed->group != this,
                      "allocate: the group does not manage this tensor");
    if (!managed->recorded)
    {
        // The tensor's range in the current plan is reused if it is large enough.
        const bool can_grow = is_planned_dynamically(*managed) && !_is_acquired;
        TIDEPOOL_THROW_IF(
            !managed->lifetime_set || (size > managed->planned.size && !can_grow) ||
                alignment > managed->planned.alignment,
            "allocate: '{}' has no range of {} bytes in its group's plan; call manage() on it first",
            managed->name, size);
        managed->planned.min_size = size;
        return;
    }

    managed->recorded = {managed->recorded->start, _clock++, size, alignment};
    managed->memory   = &memory;
    if (_open_lifetimes > (managed->is_open ? 1 : 0))
    {
        set_open(*managed, false);
        return;
    }

    // On std::bad_alloc this lifetime stays open, so that the call can be retried.
    set_open(*managed, true);
    try
    {
        plan_recorded();
    }
    catch (const std::runtime_error &error)
    {
        drop_recorded();
        rethrow_with_message(error,
                             format_text("allocate: {}; the previous plan stays in effect", error.what()));
    }
}

void Group::acquire()
{
    TIDEPOOL_THROW_IF(_pool != nullptr, "acquire: the group is already acquired; call release() first");
    TIDEPOOL_THROW_IF(_open_lifetimes > 0,
                      "acquire: the lifetime of '{}' is still open; call allocate() on it first",
                      std::ranges::find(_tensors, true, &ManagedTensor::is_open)->name);
    plan_dynamic_tensors();
    if (!_mappings.empty())
    {
        if (!_required_blocks)
        {
            _required_blocks = get_required_blocks();
        }
        _pool = &get_accounting().acquire_pool(*_required_blocks, _role);
        const ScopeFail undo([&] { release(); });
        bind(*_pool);
    }
    _is_acquired = true;
}

void Group::release() noexcept
{
    if (std::exchange(_is_checked, false))
    {
        discard_contents(*this);
    }
    if (IMemoryPool *const pool = std::exchange(_pool, nullptr))
    {
        pool->release(_mappings);
        get_accounting().release_pool(*pool);
    }
    _is_acquired = false;
}

void Group::remove(ManagedTensor &managed) noexcept
{
    const bool was_recorded = managed.recorded.has_value();
    set_open(managed, false);
    leave_set(managed);
    if (was_recorded && std::erase(_recorded, &managed) == 1 && _recorded.empty())
    {
        --_manager->lifetime_manager()->_open_set_count;
    }
    managed.object->_managed = nullptr;
    _tensors.erase(managed.position);

    if (!_recorded.empty() && _open_lifetimes == 0)
    {
        try
        {
            plan_recorded();
        }
        catch (const std::exception &)
        {
            // A destructor cannot report the error. The set's tensors get no memory, and a run names them.
            drop_recorded();
        }
    }
}

Blocks Group::get_required_blocks() const
{
    Blocks blocks;
    for (const LifetimeSet &lifetime_set : _lifetime_sets)
    {
        grow_to_cover(blocks, lifetime_set.requirement->blocks);
    }
    return blocks;
}

ManagedTensor &Group::register_tensor(IMemoryManageable &object)
{
    if (object._managed != nullptr)
    {
        TIDEPOOL_THROW_IF(object._managed->group != this, "manage: '{}' already belongs to another group",
                          object._managed->name);
        return *object._managed;
    }
    std::list<ManagedTensor> new_entry{{this, &object, "tensor " + std::to_string(_registered_count),
                                        dynamic_cast<DynamicTensor *>(&object)}};
    object.associate_memory_group(this);
    ++_registered_count;
    object._managed           = &new_entry.front();
    object._managed->position = new_entry.begin();
    _tensors.splice(_tensors.end(), new_entry);
    return *object._managed;
}

void Group::set_open(ManagedTensor &managed, bool is_open) noexcept
{
    _open_lifetimes -= managed.is_open ? 1 : 0;
    _open_lifetimes += is_open ? 1 : 0;
    managed.is_open = is_open;
}

/// Replans each lifetime set in which a dynamic tensor needs another size.
void Group::plan_dynamic_tensors()
{
    auto dynamic_tensors = _tensors | std::views::filter(is_planned_dynamically);
    if (dynamic_tensors.empty())
    {
        return;
    }
    if (_propagation == nullptr)
    {
        _propagation = std::make_unique<ShapePropagation>();
    }
    _propagation->clear();
    for (const ManagedTensor &managed : dynamic_tensors)
    {
        _propagation->add_tensor(*managed.tensor);
    }
    _propagation->propagate();

    for (ManagedTensor &managed : dynamic_tensors)
    {
        const std::size_t size = get_required_size(managed, *_propagation);
        TIDEPOOL_THROW_IF(size > max_tensor_bytes, "acquire: '{}' needs {} bytes, but the limit is {}",
                          managed.name, size, max_tensor_bytes);
    }
    for (ManagedTensor &managed : dynamic_tensors)
    {
        if (get_required_size(managed, *_propagation) != managed.planned.size)
        {
            replan_set(**managed.lifetime_set);
        }
        managed.object->restore_capacity(managed.planned.size);
    }
}

/// Keeps the start and end times. If it throws, the previous plan stays in effect.
void Group::replan_set(const LifetimeSet &lifetime_set)
{
    _recorded = lifetime_set.tensors;
    ++_manager->lifetime_manager()->_open_set_count;
    const ScopeFail undo([&] { drop_recorded(); });
    for (ManagedTensor *managed : _recorded)
    {
        managed->recorded       = managed->planned;
        managed->recorded->size = get_required_size(*managed, *_propagation);
    }
    with_error_context([&] { plan_recorded(); }, "acquire");
}

/// Plans the recorded set, replacing the previous sets of its tensors. If it throws, nothing has changed.
void Group::plan_recorded()
{
    const auto        guard     = get_accounting().lock_planning();
    ILifetimeManager &lifetimes = *_manager->lifetime_manager();

    std::list<LifetimeSet>                        planned{{{}, _recorded}};
    std::vector<std::list<LifetimeSet>::iterator> retiring;
    std::vector<PoolRequirements::Entry>          retired_requirements;
    Blocks                                        previous_mark     = lifetimes.high_water_mark();
    MemoryMappings                                previous_mappings = std::exchange(_mappings, {});
    const ScopeFail                               undo(
        [&]
        {
            lifetimes.release_group(this);
            lifetimes.set_high_water_mark(std::move(previous_mark));
            _mappings = std::move(previous_mappings);
            std::ranges::for_each(retiring, [](auto lifetime_set) { lifetime_set->is_retiring = false; });
        });

    for (const ManagedTensor *managed : _recorded)
    {
        if (managed->lifetime_set && !(*managed->lifetime_set)->is_retiring)
        {
            retiring.emplace_back(*managed->lifetime_set)->is_retiring = true;
            retired_requirements.push_back((*managed->lifetime_set)->requirement);
        }
    }
    planned.front().requirement = get_accounting().replace(retired_requirements, report_recorded());
    adopt_recorded(std::move(planned), retiring, std::move(previous_mappings));
}

/// `_mappings` holds the new set's mappings, and `previous` all the others.
void Group::adopt_recorded(std::list<LifetimeSet>                            planned,
                           std::span<const std::list<LifetimeSet>::iterator> retiring,
                           MemoryMappings                                    previous) noexcept
{
    for (const auto lifetime_set : retiring)
    {
        for (ManagedTensor *managed : lifetime_set->tensors)
        {
            previous.erase(managed->memory);
            managed->lifetime_set.reset();
        }
        _lifetime_sets.erase(lifetime_set);
    }
    previous.merge(_mappings);
    _mappings.swap(previous);

    for (std::size_t index = 0; index < _recorded.size(); ++index)
    {
        ManagedTensor &managed = *_recorded[index];
        set_open(managed, false);
        managed.lifetime_set = planned.begin();
        managed.index_in_set = index;
        managed.planned      = *std::exchange(managed.recorded, std::nullopt);
    }
    _lifetime_sets.splice(_lifetime_sets.end(), planned);
    _recorded.clear();
    _required_blocks.reset();
    --_manager->lifetime_manager()->_open_set_count;
}

/// Reports the recorded set to the lifetime manager, and returns the requirements of the resulting plan.
PoolRequirement Group::report_recorded()
{
    std::vector<std::pair<std::int64_t, const ManagedTensor *>> events;
    events.reserve(2 * _recorded.size());
    for (const ManagedTensor *managed : _recorded)
    {
        events.emplace_back(managed->recorded->start, managed);
        events.emplace_back(managed->recorded->end, managed);
    }
    std::ranges::sort(events);

    ILifetimeManager &lifetimes = *_manager->lifetime_manager();
    PoolRequirement   requirement;
    requirement.role       = _role;
    std::size_t live_bytes = 0;
    for (const auto &[time, managed] : events)
    {
        const Lifetime &lifetime = *managed->recorded;
        if (time == lifetime.start)
        {
            // A destroyed tensor can leave a gap, which the lifetime manager treats as the end of a set.
            lifetimes.register_group(this);
            lifetimes.start_lifetime(managed->object);
            live_bytes += lifetime.size;
            requirement.lower_bound = std::max(requirement.lower_bound, live_bytes);
            requirement.unshared += lifetime.size;
        }
        else
        {
            lifetimes.end_lifetime(managed->object, *managed->memory, lifetime.size, lifetime.alignment);
            live_bytes -= lifetime.size;
        }
    }

    for (const ManagedTensor *managed : _recorded)
    {
        const auto mapping = _mappings.find(managed->memory);
        TIDEPOOL_THROW_IF(mapping == _mappings.end(), "the lifetime manager gave '{}' no mapping",
                          managed->name);
        const auto [index, offset] = decode_mapping(mapping_type(), mapping->second);
        const std::size_t end      = saturating_add(offset, managed->recorded->size);
        requirement.blocks.resize(std::max(requirement.blocks.size(), index + 1), BlobInfo(0, 0, 0));
        BlobInfo &block = requirement.blocks[index];
        grow_to_cover(block, {end, managed->recorded->alignment, block.owners + 1});
    }
    return requirement;
}

void Group::drop_recorded() noexcept
{
    for (ManagedTensor *managed : _recorded)
    {
        set_open(*managed, false);
        managed->recorded.reset();
        managed->object->restore_capacity(managed->lifetime_set ? managed->planned.size : 0);
    }
    if (!_recorded.empty())
    {
        --_manager->lifetime_manager()->_open_set_count;
    }
    _recorded.clear();
}

void Group::leave_set(ManagedTensor &managed) noexcept
{
    if (const auto lifetime_set = std::exchange(managed.lifetime_set, std::nullopt))
    {
        _mappings.erase(managed.memory);
        std::vector<ManagedTensor *> &tensors = (*lifetime_set)->tensors;
        tensors.back()->index_in_set          = managed.index_in_set;
        tensors[managed.index_in_set]         = tensors.back();
        tensors.pop_back();
        if (tensors.empty())
        {
            get_accounting().remove((*lifetime_set)->requirement);
            _lifetime_sets.erase(*lifetime_set);
            _required_blocks.reset();
        }
    }
}

void Group::bind(IMemoryPool &pool)
{
    pool.acquire(_mappings);
    for (const ManagedTensor &managed : _tensors)
    {
        const IMemoryRegion *region = managed.lifetime_set ? managed.memory->region() : nullptr;
        TIDEPOOL_THROW_IF(
            managed.lifetime_set && managed.planned.size > (region != nullptr ? region->size() : 0),
            "acquire: the pool has no room for '{}' and cannot grow; clear() and populate() the "
            "manager again",
            managed.name);
    }
    _is_checked = _manager->_is_checked;
    if (_is_checked)
    {
        discard_contents(*this);
    }
}
} // namespace arm_compute::memory
