#pragma once

#include "src/graph/TopologicalSort.h"
#include "src/graph/compile/ShapeEstimate.h"

namespace arm_compute::graph
{
/// What a node can be in a FusedGroup.
enum class FusionRole
{
    None,
    Root,
    Member
};

FusionRole get_fusion_role(const IrNode &node);

/// The FusedGroup node for `members`, which are in topological order, if they can be one kernel at the
/// estimated shapes. `uses` is IrGraph::count_uses(). The node has no fallback yet.
std::optional<IrNode> try_make_fused_node(const CompiledModel &model, const NodeIndices &members,
                                          const std::vector<std::size_t> &uses,
                                          const ShapeEstimate            &estimate);
} // namespace arm_compute::graph
