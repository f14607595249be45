// The default offset planner is a skyline heuristic that fills the arena from the bottom up. Each gap (local
// minimum) of the skyline takes the first unplaced item that fits its span, and a gap that no item fits is
// raised to its lower neighbour as waste.
#include "src/runtime/memory/planner/UnplacedSet.h"

namespace arm_compute::planner
{
namespace
{
enum class Priority
{
    LatestEnd,
    Largest,
    EarliestStart,
    LargestArea
};

/// Ordering by end or start time stacks buffers as a call stack would, which reaches the lower bound on most
/// networks. Size does better where a few buffers dominate, and area where lifetimes have no structure.
constexpr std::array priorities = {Priority::LatestEnd, Priority::Largest, Priority::EarliestStart,
                                   Priority::LargestArea};

Order make_priority_order(Priority priority, const Problem &problem)
{
    const auto size  = [&](Index index) { return problem.items[index].size; };
    const auto begin = [&](Index index) { return problem.items[index].span.begin; };
    const auto end   = [&](Index index) { return problem.items[index].span.end; };
    // Positive floats sort as their bits do, and this product cannot overflow.
    const auto area = [&](Index index)
    {
        return std::bit_cast<std::uint32_t>(static_cast<float>(size(index)) *
                                            static_cast<float>(end(index) - begin(index)));
    };

    Order order = problem.by_begin;
    switch (priority)
    {
        case Priority::Largest:
            sort_descending(order, size);
            break;
        case Priority::LatestEnd:
            sort_descending(order, end);
            break;
        case Priority::EarliestStart:
            std::ranges::reverse_copy(problem.by_end, order.begin());
            sort_ascending(order, begin);
            break;
        case Priority::LargestArea:
            sort_descending(order, area);
            break;
    }
    return order;
}

/// The upper outline of the placed items, as flat segments. Filling one gap never changes another, so they
/// need not be taken lowest first: a cursor that moves right and backs up to each new gap needs no heap.
class Skyline
{
public:
    struct Gap
    {
        Span      span;
        ByteCount height = 0;
    };

    /// One segment of height 0 between two sentinels.
    explicit Skyline(Index section_count) : _segments(section_count + 2), _ahead(section_count + 1)
    {
        _segments[0]     = {0, saturated_bytes};
        _segments[1]     = {section_count, 0};
        _segments.back() = {section_count, saturated_bytes};
    }

    /// Moves the cursor to the leftmost gap.
    Gap find_gap()
    {
        for (; _segments[_ahead].height <= _segments[_cursor].height; ++_ahead)
        {
            _cursor += _segments[_ahead].height < _segments[_cursor].height ? 1 : 0;
            _segments[_cursor] = _segments[_ahead];
        }
        return {{_segments[_cursor - 1].end, _segments[_cursor].end}, _segments[_cursor].height};
    }

    /// Raises `span`, which lies within the gap that was just found, to `height`.
    void raise_span(Span span, ByteCount height)
    {
        const Segment floor = _segments[_cursor];
        if (span.end < floor.end)
        {
            _segments[--_ahead] = floor;
        }
        _segments[--_ahead] = {span.end, height};
        if (span.begin > _segments[_cursor - 1].end)
        {
            _segments[_cursor].end = span.begin;
        }
        else
        {
            --_cursor;
        }
    }

    /// Raises the whole gap to the height of its lower neighbour.
    void discard_gap()
    {
        const Segment &left = _segments[_cursor - 1];
        raise_span({left.end, _segments[_cursor].end}, std::min(left.height, _segments[_ahead].height));
    }

private:
    struct Segment
    {
        Index     end    = 0; ///< It begins where the one before it ends.
        ByteCount height = 0;
    };

    /// A gap buffer: segments of descending height up to `_cursor`, and the rest from `_ahead` on.
    std::vector<Segment> _segments;
    Index                _cursor = 1;
    Index                _ahead;
};

/// Places every item and returns the arena size, or stops early and returns `size_to_beat`.
ByteCount pack(const Problem &problem, UnplacedSet &unplaced, ByteCount size_to_beat,
               std::vector<ByteCount> &offsets)
{
    Skyline   skyline(problem.section_count);
    ByteCount size = 0;
    for (std::size_t placed_count = 0; placed_count < problem.items.size();)
    {
        const Skyline::Gap gap   = skyline.find_gap();
        const Index        index = unplaced.take_first_within(gap.span);
        if (index == no_index)
        {
            skyline.discard_gap();
            continue;
        }
        const Item &item    = problem.items[index];
        offsets[index]      = align_up(gap.height, item.alignment);
        const ByteCount top = saturating_add(offsets[index], item.size);
        if (top >= size_to_beat)
        {
            return size_to_beat;
        }
        // Rounding up merges segments that no item could distinguish. Only the sentinels may be
        // saturated_bytes high.
        skyline.raise_span(item.span, std::min(align_up(top, problem.common_alignment), saturated_bytes - 1));
        size = std::max(size, top);
        ++placed_count;
    }
    return size;
}
} // namespace

OffsetPlan plan_offsets(const std::vector<Buffer> &buffers)
{
    if (buffers.size() <= 1)
    {
        validate(buffers).throw_if_error();
        const ByteCount size = buffers.empty() ? 0 : buffers.front().size;
        throw_if_saturated(size);
        return {std::vector<ByteCount>(buffers.size()), size, size};
    }

    const Problem problem(buffers);
    OffsetPlan    best{{}, saturated_bytes, problem.compute_peak_load(1)};
    // Every live buffer but the highest also occupies its padding, so no plan is a whole common_alignment
    // smaller than this.
    const ByteCount target_size = problem.compute_peak_load(problem.common_alignment);

    UnplacedSet            unplaced(problem);
    std::vector<ByteCount> offsets;
    for (const Priority priority : priorities)
    {
        unplaced.reset(make_priority_order(priority, problem));
        offsets.resize(buffers.size());
        const ByteCount size = pack(problem, unplaced, best.size, offsets);
        if (size < best.size)
        {
            best.size = size;
            best.offsets.swap(offsets);
            if (size <= target_size)
            {
                break;
            }
        }
    }
    throw_if_saturated(best.size);
    return best;
}
} // namespace arm_compute::planner
