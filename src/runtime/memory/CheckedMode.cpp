#include "src/runtime/memory/CheckedMode.h"

#include "src/core/ErrorFormat.h"
#include "src/core/Overlap.h"
#include "src/platform/System.h"
#include "src/runtime/memory/Group.h"

#include <algorithm>

namespace arm_compute::memory
{
namespace
{
using ByteSpan = std::span<std::byte>;
using State    = Contents::State;

/// All bits set is a NaN in every floating-point format.
constexpr std::byte poison_byte{0xff};

/// Empty for a tensor that is not in the plan, or has no host address.
ByteSpan get_host_bytes(const ManagedTensor &managed)
{
    IMemoryRegion *const region = managed.lifetime_set ? managed.memory->region() : nullptr;
    if (region == nullptr || region->buffer() == nullptr)
    {
        return {};
    }
    return {static_cast<std::byte *>(region->buffer()), managed.planned.size};
}

std::size_t compute_hash(ByteSpan bytes)
{
    return std::hash<std::string_view>()({reinterpret_cast<const char *>(bytes.data()), bytes.size()});
}

bool may_hold_values(const ManagedTensor &managed)
{
    return managed.contents.state == State::Written || managed.contents.hash_when_exposed;
}

void poison(ByteSpan bytes)
{
    platform::set_memory_poisoned(bytes, false);
    std::ranges::fill(bytes, poison_byte);
    platform::set_memory_poisoned(bytes, true);
}

/// Poisons those of a dead tensor's bytes that no other tensor may be using.
void poison_unused_bytes(const ManagedTensor &dead)
{
    const ByteSpan        bytes = get_host_bytes(dead);
    std::vector<ByteSpan> live_ranges;
    for (const ManagedTensor &managed : dead.group->get_tensors())
    {
        if (may_hold_values(managed) && overlap(bytes, get_host_bytes(managed)))
        {
            live_ranges.push_back(get_host_bytes(managed));
        }
    }
    std::ranges::sort(live_ranges, {}, &ByteSpan::data);

    std::byte *start = bytes.data();
    for (const ByteSpan live_range : live_ranges)
    {
        poison({start, std::max(start, live_range.data())});
        start = std::max(start, live_range.data() + live_range.size());
    }
    poison({start, std::max(start, bytes.data() + bytes.size())});
}

/// Makes `writer` the owner of its bytes. With `advances_time`, the write also ends the lifetimes that
/// precede the writer's.
void record_write(ManagedTensor &writer, bool advances_time)
{
    platform::set_memory_poisoned(get_host_bytes(writer), false);
    writer.contents = {State::Written, {}, {}};
    for (ManagedTensor &other : writer.group->get_tensors())
    {
        if (&other == &writer || !may_hold_values(other))
        {
            continue;
        }
        const bool is_overwritten = overlap(get_host_bytes(writer), get_host_bytes(other));
        const bool is_outlived    = advances_time && other.lifetime_set == writer.lifetime_set &&
                                    other.planned.end < writer.planned.start;
        if (is_overwritten || is_outlived)
        {
            other.contents = {is_overwritten ? State::Overwritten : State::Outlived, {}, writer.name};
            poison_unused_bytes(other);
        }
    }
}
} // namespace

bool is_checked(const ManagedTensor &managed)
{
    return managed.lifetime_set && managed.group->is_checked();
}

void discard_contents(Group &group) noexcept
{
    for (ManagedTensor &managed : group.get_tensors())
    {
        managed.contents = {};
        poison(get_host_bytes(managed));
    }
}

void record_exposure(ManagedTensor &managed)
{
    // A written tensor's state is only read here, as several threads may take its pointer concurrently.
    if (!may_hold_values(managed))
    {
        platform::set_memory_poisoned(get_host_bytes(managed), false);
        managed.contents.hash_when_exposed = compute_hash(get_host_bytes(managed));
    }
}

void begin_read(ManagedTensor &managed)
{
    const std::optional<std::size_t> previous_hash = managed.contents.hash_when_exposed;
    if (previous_hash && previous_hash != compute_hash(get_host_bytes(managed)))
    {
        record_write(managed, false);
    }
}

void begin_write(ManagedTensor &managed)
{
    record_write(managed, true);
}

Status check_readable(const ManagedTensor &managed)
{
    const std::string &writer_name = managed.contents.writer_name;
    switch (managed.contents.state)
    {
        case State::Written:
            break;
        case State::Unwritten:
            return make_error("has not been written since its group was acquired");
        case State::Overwritten:
            return make_error(
                "was overwritten by '{}'; call its allocate() only after its last reader is configured",
                writer_name);
        case State::Outlived:
            return make_error("is read after its lifetime has ended, as '{}' has been written; call its "
                              "allocate() only after its last reader is configured",
                              writer_name);
    }
    return {};
}
} // namespace arm_compute::memory
