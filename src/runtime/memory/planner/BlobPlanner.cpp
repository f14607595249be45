// Blobs are filled one at a time, each with the largest unplaced buffers that fit in its free intervals.
#include "src/runtime/memory/planner/UnplacedSet.h"

namespace arm_compute::planner
{
namespace
{
/// Counts the spans that overlap each section, and maintains the maximum, in logarithmic time per span.
class OverlapCounter
{
public:
    explicit OverlapCounter(Index section_count)
        : _first_leaf(std::bit_ceil(section_count + 1)), _nodes(2 * std::size_t{_first_leaf})
    {
    }

    void add(Span span)
    {
        update(span.begin, 1);
        update(span.end, -1);
    }

    std::size_t get_max_overlap() const { return _nodes[1].peak; }

private:
    /// The net change of the count over a range of sections, and its maximum prefix sum.
    struct Node
    {
        int change = 0;
        int peak   = 0;
    };

    void update(Index section, int change)
    {
        Index node = _first_leaf + section;
        _nodes[node].change += change;
        _nodes[node].peak = _nodes[node].change;
        for (node /= 2; node != 0; node /= 2)
        {
            const Node &left  = _nodes[2 * std::size_t{node}];
            const Node &right = _nodes[2 * std::size_t{node} + 1];
            _nodes[node]      = {left.change + right.change, std::max(left.peak, left.change + right.peak)};
        }
    }

    Index             _first_leaf;
    std::vector<Node> _nodes;
};

/// The k-th blob is at least as large as the first item, in descending size, that makes k items live at once.
ByteCount compute_blob_lower_bound(const Problem &problem, const Order &largest_first)
{
    OverlapCounter counter(problem.section_count);
    ByteCount      bound = 0;
    for (const Index index : largest_first)
    {
        const std::size_t previous_overlap = counter.get_max_overlap();
        counter.add(problem.items[index].span);
        bound = saturating_add(bound,
                               counter.get_max_overlap() > previous_overlap ? problem.items[index].size : 0);
    }
    return bound;
}

BlobPlan fill_blobs(const Problem &problem, UnplacedSet &unplaced)
{
    BlobPlan plan;
    plan.blob_of.resize(problem.items.size());
    std::vector<Span> free_spans;
    for (std::size_t placed_count = 0; placed_count < problem.items.size();)
    {
        Blob blob;
        free_spans.push_back({0, problem.section_count});
        while (!free_spans.empty())
        {
            const Span free_span = free_spans.back();
            free_spans.pop_back();
            const Index index = unplaced.take_first_within(free_span);
            if (index != no_index)
            {
                const Item &item    = problem.items[index];
                plan.blob_of[index] = plan.blobs.size();
                blob = {std::max(blob.size, item.size), std::max(blob.alignment, item.alignment)};
                free_spans.push_back({free_span.begin, item.span.begin});
                free_spans.push_back({item.span.end, free_span.end});
                ++placed_count;
            }
        }
        plan.blobs.push_back(blob);
        plan.size = saturating_add(plan.size, blob.size);
    }
    return plan;
}
} // namespace

BlobPlan plan_blobs(const std::vector<Buffer> &buffers)
{
    const Problem problem(buffers);
    UnplacedSet   unplaced(problem);
    const auto    fill_largest_first = [&](Order &order)
    {
        sort_descending(order, [&](Index index) { return problem.items[index].size; });
        unplaced.reset(order);
        return fill_blobs(problem, unplaced);
    };

    // Ties in size are broken forwards in time, and backwards if that misses the bound.
    Order           order = problem.by_begin;
    BlobPlan        best  = fill_largest_first(order);
    const ByteCount bound = compute_blob_lower_bound(problem, order);
    if (best.size > bound)
    {
        std::ranges::reverse_copy(problem.by_end, order.begin());
        BlobPlan backwards = fill_largest_first(order);
        if (backwards.size < best.size)
        {
            best = std::move(backwards);
        }
    }
    throw_if_saturated(best.size);
    best.lower_bound = bound;
    return best;
}
} // namespace arm_compute::planner
