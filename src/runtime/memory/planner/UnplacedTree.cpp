#include "src/runtime/memory/planner/UnplacedTree.h"

namespace arm_compute::planner
{
namespace
{
/// Moves bit k to bit 2k.
std::uint64_t spread_bits(std::uint64_t bits)
{
    bits = (bits | bits << 16) & 0x0000FFFF0000FFFF;
    bits = (bits | bits << 8) & 0x00FF00FF00FF00FF;
    bits = (bits | bits << 4) & 0x0F0F0F0F0F0F0F0F;
    bits = (bits | bits << 2) & 0x3333333333333333;
    return (bits | bits << 1) & 0x5555555555555555;
}

/// Monotonic in both coordinates, so a square's points lie between its lowest and its highest corner.
std::uint64_t encode_z_order(Index first_section, Index last_section)
{
    return spread_bits(first_section) << 1 | spread_bits(last_section);
}
} // namespace

inline UnplacedTree::Node UnplacedTree::merge(const Node &left, const Node &right)
{
    return {std::min(left.min_rank, right.min_rank), std::max(left.latest_begin, right.latest_begin),
            std::min(left.earliest_end, right.earliest_end)};
}

inline Index UnplacedTree::search_node(Index best, Index node, Span window) const
{
    const Node &subtree = _nodes[node];
    if (subtree.earliest_end > window.end || subtree.latest_begin < window.begin || subtree.min_rank >= best)
    {
        return best;
    }
    return window.contains(_entries[subtree.min_rank].span) ? subtree.min_rank
                                                            : search_children(best, node, window);
}

Index UnplacedTree::search_children(Index best, Index node, Span window) const
{
    return search_node(search_node(best, 2 * node, window), 2 * node + 1, window);
}

UnplacedTree::UnplacedTree(const Problem &problem)
    : _problem(problem), _leaf_of(problem.items.size()), _leaf_at(problem.section_count + 1),
      _entries(problem.items.size()), _nodes(2 * problem.items.size())
{
    std::vector<std::uint64_t> codes(problem.items.size());
    std::ranges::transform(problem.items, codes.begin(), [](const Item &item)
                           { return encode_z_order(item.span.begin, item.span.end - 1); });
    Order curve = problem.by_begin;
    sort_ascending(curve, [&](Index item) { return codes[item]; });

    Index leaf = curve.size();
    auto  next = curve.begin();
    for (Index section = 0; section <= problem.section_count; ++section)
    {
        for (const std::uint64_t corner = encode_z_order(section, section);
             next != curve.end() && codes[*next] < corner; ++next)
        {
            _leaf_of[*next] = leaf++;
        }
        _leaf_at[section] = leaf;
    }
}

void UnplacedTree::reset(const Order &order)
{
    for (Index rank = 0; rank < order.size(); ++rank)
    {
        const Entry entry{_problem.items[order[rank]].span, _leaf_of[order[rank]]};
        _entries[rank]     = entry;
        _nodes[entry.leaf] = {rank, entry.span.begin, entry.span.end};
    }
    for (std::size_t node = order.size(); node-- > 1;)
    {
        _nodes[node] = merge(_nodes[2 * node], _nodes[2 * node + 1]);
    }
}

Index UnplacedTree::take_first_within(Span window)
{
    Index best  = no_index;
    Index left  = _leaf_at[window.begin];
    Index right = _leaf_at[window.end];
    for (; left < right; left /= 2, right /= 2)
    {
        if (left % 2 != 0)
        {
            best = search_node(best, left++, window);
        }
        if (right % 2 != 0)
        {
            best = search_node(best, --right, window);
        }
    }
    if (best != no_index)
    {
        Node remaining;
        for (Index node = _entries[best].leaf; node != 0; node /= 2)
        {
            _nodes[node] = remaining;
            remaining    = merge(remaining, _nodes[node ^ 1]);
        }
    }
    return best;
}
} // namespace arm_compute::planner
