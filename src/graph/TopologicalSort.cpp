#include "src/graph/TopologicalSort.h"

#include <algorithm>
#include <numeric>

namespace arm_compute::graph
{
NodeIndices make_identity_order(std::size_t count)
{
    NodeIndices order(count);
    std::ranges::iota(order, 0);
    return order;
}

SortResult sort_topologically(std::span<const NodeIndices> predecessors, const NodeIndices &roots)
{
    std::vector<bool> is_visited(predecessors.size());
    std::vector<bool> is_emitted(predecessors.size());
    NodeIndices       next_predecessor(predecessors.size());
    NodeIndices       path;
    NodeIndices       order;
    const auto        enter = [&](std::size_t node)
    {
        if (!is_visited[node])
        {
            is_visited[node] = true;
            path.push_back(node);
        }
    };
    for (const std::size_t root : roots)
    {
        for (enter(root); !path.empty();)
        {
            const std::size_t node = path.back();
            if (next_predecessor[node] == predecessors[node].size())
            {
                is_emitted[node] = true;
                order.push_back(node);
                path.pop_back();
                continue;
            }
            const std::size_t predecessor = predecessors[node][next_predecessor[node]++];
            if (is_visited[predecessor] && !is_emitted[predecessor])
            {
                NodeIndices cycle(std::ranges::find(path, predecessor), path.end());
                std::reverse(cycle.begin() + 1, cycle.end());
                return {{}, cycle};
            }
            enter(predecessor);
        }
    }
    return {order};
}
} // namespace arm_compute::graph
