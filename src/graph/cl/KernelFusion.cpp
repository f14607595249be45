// Chooses the nodes that share a kernel. Each node starts as its own group. In order, each elementwise node
// is merged with the groups that produce its inputs, and then with those that read the same inputs.
#include "src/graph/cl/FusedNode.h"
#include "src/graph/compile/Compile.h"

namespace arm_compute::graph
{
namespace
{
constexpr std::size_t no_node = SIZE_MAX;
/// A cycle search that would visit more edges abandons the merge, which keeps partitioning linear.
constexpr std::size_t max_search_edges = 1 << 14;

class KernelPartitioner
{
public:
    KernelPartitioner(const CompiledModel &model, const ShapeEstimate &estimate)
        : _model(model), _nodes(model.ir.nodes), _estimate(estimate), _uses(model.ir.count_uses()),
          _producers(_uses.size(), no_node), _consumers(_uses.size()),
          _groups(make_identity_order(_nodes.size())), _members(_nodes.size()), _last_search(_nodes.size())
    {
        for (std::size_t node = 0; node < _nodes.size(); ++node)
        {
            add(node);
        }
    }

    /// In topological order, and with their fallbacks.
    std::vector<IrNode> make_fused_nodes() const
    {
        std::vector<NodeIndices> sources(_nodes.size());
        for (std::size_t node = 0; node < _nodes.size(); ++node)
        {
            for (const ValueId input : _nodes[node].inputs)
            {
                if (const std::size_t source = find_producer_group(input);
                    source != no_node && source != _groups[node])
                {
                    sources[_groups[node]].push_back(source);
                }
            }
        }
        std::vector<IrNode> nodes;
        for (const std::size_t group : sort_topologically(sources, _groups).order)
        {
            const NodeIndices &members = _members[group];
            IrNode &node = nodes.emplace_back(members.size() == 1
                                                  ? _nodes[group]
                                                  : *try_make_fused_node(_model, members, _uses, _estimate));
            for (std::size_t index = 0; members.size() > 1 && index < members.size(); ++index)
            {
                node.fallback.push_back(_nodes[members[index]]);
            }
        }
        return nodes;
    }

private:
    void add(std::size_t index)
    {
        const IrNode     &node = _nodes[index];
        const NodeIndices candidates =
            get_fusion_role(node) == FusionRole::Member ? find_merge_candidates(node) : NodeIndices();
        _members[index] = {index};
        for (const ValueId input : filter_present(node.inputs))
        {
            _consumers[input].push_back(index);
        }
        for (const ValueId output : filter_present(node.outputs))
        {
            _producers[output] = index;
        }
        std::ranges::for_each(candidates,
                              [&](std::size_t candidate) { merge(_groups[candidate], _groups[index]); });
    }

    /// The earlier nodes with which an elementwise node would gain from sharing a kernel, best first.
    NodeIndices find_merge_candidates(const IrNode &node) const
    {
        NodeIndices producers;
        NodeIndices siblings;
        for (const ValueId input : filter_present(node.inputs))
        {
            if (_producers[input] != no_node &&
                get_fusion_role(_nodes[_producers[input]]) != FusionRole::None)
            {
                producers.push_back(_producers[input]);
            }
            const bool is_large =
                _estimate.operands[input].shape == _estimate.operands[node.outputs.front()].shape;
            if (is_large && !_consumers[input].empty() &&
                get_fusion_role(_nodes[_consumers[input].back()]) == FusionRole::Member)
            {
                siblings.push_back(_consumers[input].back());
            }
        }
        // Joining the latest producer moves no other node.
        std::ranges::sort(producers, std::greater());
        producers.insert(producers.end(), siblings.begin(), siblings.end());
        return producers;
    }

    void merge(std::size_t target, std::size_t other)
    {
        if (target == other)
        {
            return;
        }
        NodeIndices members;
        std::ranges::merge(_members[target], _members[other], std::back_inserter(members));
        if (!try_make_fused_node(_model, members, _uses, _estimate) ||
            may_have_indirect_path(target, other) || may_have_indirect_path(other, target))
        {
            return;
        }
        std::ranges::for_each(_members[other],
                              [&](std::size_t member_node) { _groups[member_node] = target; });
        _members[target] = std::move(members);
        _members[other].clear();
    }

    /// Whether some third group depends on `source_group` and feeds `target_group`, so that merging those two
    /// would make a cycle.
    bool may_have_indirect_path(std::size_t source_group, std::size_t target_group)
    {
        _last_search[source_group] = ++_searches;
        NodeIndices pending{source_group};
        std::size_t edge_count = 0;
        while (!pending.empty())
        {
            const std::size_t group = pending.back();
            pending.pop_back();
            for (const std::size_t consumer : list_consumers(group))
            {
                const std::size_t next = _groups[consumer];
                if (++edge_count > max_search_edges || (next == target_group && group != source_group))
                {
                    return true;
                }
                if (next != target_group && std::exchange(_last_search[next], _searches) != _searches)
                {
                    pending.push_back(next);
                }
            }
        }
        return false;
    }

    /// Among the nodes that have been added.
    NodeIndices list_consumers(std::size_t group) const
    {
        NodeIndices consumers;
        for (const std::size_t member_node : _members[group])
        {
            for (const ValueId output : filter_present(_nodes[member_node].outputs))
            {
                consumers.insert(consumers.end(), _consumers[output].begin(), _consumers[output].end());
            }
        }
        return consumers;
    }

    std::size_t find_producer_group(ValueId value) const
    {
        return value != no_value && _producers[value] != no_node ? _groups[_producers[value]] : no_node;
    }

    const CompiledModel       &_model;
    const std::vector<IrNode> &_nodes;
    const ShapeEstimate       &_estimate;

    // For each value.
    std::vector<std::size_t> _uses;
    std::vector<std::size_t> _producers;
    std::vector<NodeIndices> _consumers;

    /// For each node, its group, which is identified by the index of one of its nodes.
    NodeIndices _groups;
    // For each group.
    std::vector<NodeIndices> _members;
    std::vector<std::size_t> _last_search;
    std::size_t              _searches = 0;
};
} // namespace

void fuse_kernels(CompiledModel &model)
{
    const ShapeEstimate estimate(model);
    // A root that runs as its fallback at the estimated shapes, such as a convolution with a broadcast
    // residual, becomes those nodes, so that a group can fuse them.
    model.ir.unfuse_nodes(
        [&](const IrNode &node)
        {
            return get_fusion_role(node) == FusionRole::Root && estimate.uses_fallback[node.id] &&
                   estimate.operands[node.outputs.front()].is_present();
        });
    model.ir.nodes = KernelPartitioner(model, estimate).make_fused_nodes();
    renumber_in_order(model);
}
} // namespace arm_compute::graph
