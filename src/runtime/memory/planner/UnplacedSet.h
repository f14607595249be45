// The query that both greedy planners make: the first unplaced item, in priority order, whose lifetime lies
// within a span.
#pragma once

#include "src/runtime/memory/planner/UnplacedBitset.h"
#include "src/runtime/memory/planner/UnplacedTree.h"

#include <variant>

namespace arm_compute::planner
{
/// Uses whichever structure is faster for the problem's size. Both give the same results.
class UnplacedSet
{
public:
    /// The set is empty until reset(). `problem` must outlive it.
    explicit UnplacedSet(const Problem &problem)
        : _implementation(problem.items.size() <= UnplacedBitset::max_item_count
                              ? Implementation(UnplacedBitset(problem))
                              : Implementation(UnplacedTree(problem)))
    {
    }

    /// Marks every item as unplaced, with the priorities of `order`.
    void reset(Order order)
    {
        _order = std::move(order);
        std::visit([&](auto &implementation) { implementation.reset(_order); }, _implementation);
    }

    /// Removes and returns the first unplaced item that lies within `window`, or no_index.
    Index take_first_within(Span window)
    {
        const Index rank = std::visit([&](auto &implementation)
                                      { return implementation.take_first_within(window); }, _implementation);
        return rank == no_index ? no_index : _order[rank];
    }

private:
    /// Both return a rank (an index into the order), not an item.
    using Implementation = std::variant<UnplacedBitset, UnplacedTree>;

    Implementation _implementation;
    Order          _order;
};
} // namespace arm_compute::planner
