#include "src/runtime/memory/planner/search/ConnectedComponent.h"

#include <map>
#include <tuple>

namespace arm_compute::planner
{
namespace
{
/// The n-th term, from 1, of Luby's sequence 1, 1, 2, 1, 1, 2, 4, ... As restart lengths, these cost at most
/// a logarithmic factor more than the best fixed length, which is unknown.
std::uint64_t get_luby_term(std::uint64_t n)
{
    while (!std::has_single_bit(n + 1))
    {
        n -= std::bit_floor(n) - 1;
    }
    return (n + 1) / 2;
}

/// Buffers of one lifetime, stacked into one. That often makes a packing far easier to find, but it may also
/// rule out every packing, so a failure to place the stacks proves nothing.
class Stacks
{
public:
    explicit Stacks(const std::vector<Buffer> &buffers)
    {
        std::map<std::tuple<std::int64_t, std::int64_t, ByteCount>, std::size_t> open_stacks;
        for (const Buffer &buffer : buffers)
        {
            const auto [entry, is_new] =
                open_stacks.try_emplace({buffer.lower, buffer.upper, buffer.alignment}, _stacks.size());
            if (is_new)
            {
                _stacks.push_back({buffer.lower, buffer.upper, 0, buffer.alignment});
            }
            Buffer         &stack  = _stacks[entry->second];
            const ByteCount offset = align_up(stack.size, buffer.alignment);
            _entries.push_back({entry->second, offset});
            stack.size = saturating_add(offset, buffer.size);
        }
    }

    const std::vector<Buffer> &buffers() const { return _stacks; }

    std::vector<ByteCount> unstack(const std::vector<ByteCount> &stack_offsets) const
    {
        std::vector<ByteCount> offsets;
        offsets.reserve(_entries.size());
        for (const StackEntry &stack_entry : _entries)
        {
            offsets.push_back(stack_offsets[stack_entry.stack] + stack_entry.offset);
        }
        return offsets;
    }

private:
    struct StackEntry
    {
        std::size_t stack  = 0;
        ByteCount   offset = 0;
    };

    std::vector<Buffer>     _stacks;
    std::vector<StackEntry> _entries;
};
} // namespace

std::vector<ConnectedComponent> ConnectedComponent::split(const std::vector<Buffer> &buffers,
                                                          const OffsetPlan          &plan)
{
    const Problem                   problem(buffers);
    std::vector<ConnectedComponent> components;
    Index                           end = 0;
    for (const Index index : problem.by_begin)
    {
        const Item &item = problem.items[index];
        if (item.span.begin >= end)
        {
            components.emplace_back();
        }
        end = std::max(end, item.span.end);
        components.back()._indices.push_back(index);
        components.back()._buffers.push_back({item.span.begin, item.span.end, item.size, item.alignment});
        components.back()._offsets.push_back(plan.offsets[index]);
    }
    std::erase_if(components,
                  [](const ConnectedComponent &component) { return component._indices.size() == 1; });
    return components;
}

ByteCount ConnectedComponent::size() const
{
    ByteCount size = 0;
    for (std::size_t index = 0; index < _buffers.size(); ++index)
    {
        size = std::max(size, _offsets[index] + _buffers[index].size);
    }
    return size;
}

SearchStatus ConnectedComponent::fit(ByteCount capacity, std::uint64_t runs, std::mt19937 &random,
                                     const Deadline &deadline)
{
    if (size() <= capacity)
    {
        return SearchStatus::Fits;
    }
    if (deadline.has_passed())
    {
        return SearchStatus::Undecided;
    }

    Backtracker                unstacked(Problem(_buffers), capacity);
    const Stacks               stacks(_buffers);
    const Problem              stacked_problem(stacks.buffers());
    std::optional<Backtracker> stacked;
    if (stacks.buffers().size() < _buffers.size() && stacked_problem.compute_peak_load(1) <= capacity)
    {
        stacked.emplace(stacked_problem, capacity);
    }

    for (std::uint64_t run = 1; run <= runs && !deadline.has_passed(); ++run)
    {
        if (stacked)
        {
            const SearchStatus status = stacked->run(get_luby_term(run), random, deadline);
            if (status == SearchStatus::Fits)
            {
                _offsets = stacks.unstack(stacked->get_offsets());
                return status;
            }
            if (status == SearchStatus::CannotFit)
            {
                stacked.reset();
            }
        }
        const SearchStatus status = unstacked.run(get_luby_term(run), random, deadline);
        if (status == SearchStatus::Fits)
        {
            _offsets = unstacked.get_offsets();
        }
        if (status != SearchStatus::Undecided)
        {
            return status;
        }
    }
    return SearchStatus::Undecided;
}

void ConnectedComponent::copy_offsets_to(OffsetPlan &plan) const
{
    for (std::size_t index = 0; index < _indices.size(); ++index)
    {
        plan.offsets[_indices[index]] = _offsets[index];
    }
}
} // namespace arm_compute::planner
