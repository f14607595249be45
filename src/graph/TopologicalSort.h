#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace arm_compute::graph
{
using NodeIndices = std::vector<std::size_t>;

/// The indices 0 to `count` - 1.
NodeIndices make_identity_order(std::size_t count);

struct SortResult
{
    NodeIndices order;
    /// The nodes of a cycle, if there is one. Each is a predecessor of the next, and the last of the first.
    NodeIndices cycle{};
};

/// A depth-first sort from each of `roots` in order. Each node directly follows those of its `predecessors`
/// that were not yet emitted, in their listed order.
SortResult sort_topologically(std::span<const NodeIndices> predecessors, const NodeIndices &roots);
} // namespace arm_compute::graph
