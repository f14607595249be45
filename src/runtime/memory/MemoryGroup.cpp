#include "arm_compute/runtime/MemoryGroup.h"

#include "arm_compute/runtime/PlanPicture.h"
#include "src/core/ErrorFormat.h"
#include "src/runtime/memory/Blocks.h"

#include "arm_compute/runtime/IMemoryGroup.h"
#include "src/runtime/memory/CheckedMode.h"
#include "src/runtime/memory/Group.h"

namespace arm_compute
{
MemoryGroup::MemoryGroup(std::shared_ptr<IMemoryManager> manager, Role role)
{
    if (manager != nullptr)
    {
        _group = std::make_unique<memory::Group>(std::move(manager), role);
    }
}

MemoryGroup::MemoryGroup(MemoryGroup &&) noexcept            = default;
MemoryGroup &MemoryGroup::operator=(MemoryGroup &&) noexcept = default;
MemoryGroup::~MemoryGroup()                                  = default;

void MemoryGroup::manage(IMemoryManageable *object, std::string_view name)
{
    if (_group != nullptr)
    {
        _group->manage(object, name);
    }
}

void MemoryGroup::finalize_memory(IMemoryManageable *object, IMemory &memory, std::size_t size,
                                  std::size_t alignment)
{
    TIDEPOOL_THROW_IF(_group == nullptr, "finalize_memory: the group has no memory manager");
    _group->finalize_memory(object, memory, size, alignment);
}

void MemoryGroup::acquire()
{
    if (_group != nullptr)
    {
        _group->acquire();
    }
}

void MemoryGroup::release()
{
    if (_group != nullptr)
    {
        _group->release();
    }
}

MemoryMappings &MemoryGroup::mappings()
{
    return _group != nullptr ? _group->mappings() : _no_mappings;
}

void MemoryGroup::write_svg(std::ostream &out) const
{
    std::vector<planner::Buffer> buffers;
    std::vector<std::string>     names;
    planner::OffsetPlan          plan;
    if (_group != nullptr)
    {
        // Blobs are drawn one above the other.
        const Blocks             blocks = _group->get_required_blocks();
        std::vector<std::size_t> block_starts;
        for (const BlobInfo &block : blocks)
        {
            block_starts.push_back(plan.size);
            plan.size += block.size;
        }
        for (const memory::ManagedTensor &managed : _group->get_tensors())
        {
            const auto mapping = _group->mappings().find(managed.memory);
            if (managed.lifetime_set && mapping != _group->mappings().end())
            {
                buffers.push_back({managed.planned.start, managed.planned.end, managed.planned.size});
                names.push_back(managed.name);
                const memory::BlockOffset location =
                    memory::decode_mapping(_group->mapping_type(), mapping->second);
                plan.offsets.push_back(block_starts.at(location.block) + location.offset);
                plan.lower_bound = std::max<std::uint64_t>(plan.lower_bound,
                                                           (*managed.lifetime_set)->requirement->lower_bound);
            }
        }
    }

    // The group's clock continues from plan to plan; the picture's starts at 0.
    const std::int64_t start_time =
        buffers.empty() ? 0 : std::ranges::min(buffers, {}, &planner::Buffer::lower).lower;
    for (planner::Buffer &buffer : buffers)
    {
        buffer.lower -= start_time;
        buffer.upper -= start_time;
    }
    planner::write_svg(out, buffers, names, plan);
}

void IMemoryManageable::leave_group() noexcept
{
    if (_managed != nullptr)
    {
        _managed->group->remove(*_managed);
    }
}

void IMemoryManageable::record_access() const
{
    if (_managed != nullptr && _managed->group->is_checked())
    {
        memory::record_exposure(*_managed);
    }
}
} // namespace arm_compute
