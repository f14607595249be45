#pragma once

#include "arm_compute/graph/Graph.h"
#include "src/executor/IrGraph.h"

namespace arm_compute::graph
{
struct Lowered
{
    /// Incomplete unless all of the graph is supported.
    IrGraph ir;
    /// A line for each reason, with the nodes or values that it concerns.
    std::vector<std::string> unsupported;
};

/// Converts a graph to IR, and infers its types. Throws if a value is missing or written twice, or if there
/// is a cycle.
Lowered lower(const Graph &graph);
} // namespace arm_compute::graph
