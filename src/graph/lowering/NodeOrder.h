#pragma once

#include "arm_compute/graph/Graph.h"

namespace arm_compute::graph
{
/// The node's name, or else that of its first output. It is truncated, because each of its IR nodes holds a
/// copy.
std::string get_node_name(const Node &node);

/// A topological order that otherwise keeps the order of `nodes`. Throws, naming the nodes of a cycle, if
/// there is none.
std::vector<const Node *> sort_nodes(const std::vector<Node> &nodes);
} // namespace arm_compute::graph
