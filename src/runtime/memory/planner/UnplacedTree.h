// UnplacedSet for any number of buffers, in linear memory.
#pragma once

#include "src/runtime/memory/planner/Problem.h"

namespace arm_compute::planner
{
/// A tournament tree over the items, viewed as points (first section, last section) and sorted along a
/// Z-order curve. A subtree therefore holds items of similar start and end, and most lie wholly inside or
/// wholly outside a window. If sorted by start alone, long-lived items would hide the short ones between
/// them.
class UnplacedTree
{
public:
    explicit UnplacedTree(const Problem &problem);

    void  reset(const Order &order);
    Index take_first_within(Span window);

private:
    /// A summary of the unplaced items in a subtree.
    struct Node
    {
        Index min_rank     = no_index; ///< The minimum rank.
        Index latest_begin = 0;
        Index earliest_end = no_index;
    };

    struct Entry
    {
        Span  span;
        Index leaf = 0;
    };

    static Node merge(const Node &left, const Node &right);

    /// The minimum of `best` and the ranks under `node` whose items lie within `window`.
    Index search_node(Index best, Index node, Span window) const;

    /// The same for the children of `node`. This rare path is separate so that search_node() can be inlined.
    Index search_children(Index best, Index node, Span window) const;

    const Problem     &_problem;
    std::vector<Index> _leaf_of; ///< By item.
    std::vector<Index> _leaf_at; ///< By section: where the curve passes the point (section, section).
    std::vector<Entry> _entries; ///< By rank.
    std::vector<Node>  _nodes;   ///< Node k has the children 2k and 2k + 1. The second half are the leaves.
};
} // namespace arm_compute::planner
