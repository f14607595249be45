#include "src/graph/lowering/NodeOrder.h"

#include "src/core/ErrorFormat.h"
#include "src/graph/TopologicalSort.h"

#include <algorithm>

#include <unordered_map>

namespace arm_compute::graph
{
std::string get_node_name(const Node &node)
{
    constexpr std::size_t max_name_length = 512;
    return (node.name.empty() && !node.outputs.empty() ? node.outputs.front() : node.name)
        .substr(0, max_name_length);
}

std::vector<const Node *> sort_nodes(const std::vector<Node> &nodes)
{
    std::unordered_map<std::string_view, std::size_t> producers;
    for (std::size_t node = 0; node < nodes.size(); ++node)
    {
        std::ranges::for_each(nodes[node].outputs,
                              [&](const std::string &name) { producers.emplace(name, node); });
    }
    producers.erase("");

    std::vector<NodeIndices> sources(nodes.size());
    for (std::size_t node = 0; node < nodes.size(); ++node)
    {
        for (const std::string &input : nodes[node].inputs)
        {
            if (const auto producer = producers.find(input); producer != producers.end())
            {
                sources[node].push_back(producer->second);
            }
        }
    }

    const auto [order, cycle] = sort_topologically(sources, make_identity_order(nodes.size()));
    const auto quote_name     = [&](std::size_t node) { return quote(get_node_name(nodes[node])); };
    TIDEPOOL_THROW_IF(!cycle.empty(), "the graph has a cycle through the nodes {} -> {}",
                      join_text(cycle, " -> ", quote_name), quote_name(cycle.front()));
    std::vector<const Node *> ordered;
    std::ranges::transform(order, std::back_inserter(ordered),
                           [&](std::size_t node) { return &nodes[node]; });
    return ordered;
}
} // namespace arm_compute::graph
