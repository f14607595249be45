#pragma once

#include "src/executor/IrGraph.h"

namespace arm_compute::graph
{
/// Replaces sets of nodes by fused ones, and keeps the producers and use counts of the values up to date. A
/// node that was fused into a later one stays in the graph, with no outputs.
class Rewriter
{
public:
    explicit Rewriter(IrGraph &ir);

    IrGraph &get_ir() const { return _ir; }

    /// The node whose first output is `value`, or null.
    IrNode *find_producer(ValueId value) const
    {
        return value < _producers.size() ? _producers[value] : nullptr;
    }

    bool is_used_once(ValueId value) const { return value != no_value && _use_counts[value] == 1; }

    /// Replaces `nodes`, which may be in any order and repeated, by one that writes the output of the last.
    /// Returns false, and changes nothing, if another node uses one of their other outputs. An empty
    /// `op_type` joins theirs. `needs_fallback` says that `operation` rejects some shapes that `nodes`
    /// accept.
    bool fuse(std::vector<IrNode *> nodes, const Operation &operation, std::vector<ValueId> inputs,
              const std::string &op_type, bool needs_fallback);

private:
    bool are_outputs_internal(const std::vector<IrNode *> &nodes) const;
    void add_uses(const IrNode &node, int change);

    IrGraph                 &_ir;
    std::vector<IrNode *>    _producers;
    std::vector<std::size_t> _use_counts;
};
} // namespace arm_compute::graph
