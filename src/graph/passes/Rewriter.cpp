#include "src/graph/passes/Rewriter.h"

namespace arm_compute::graph
{
Rewriter::Rewriter(IrGraph &ir) : _ir(ir), _producers(ir.values.size()), _use_counts(ir.count_uses())
{
    for (IrNode &node : ir.nodes)
    {
        if (node.outputs.front() != no_value)
        {
            _producers[node.outputs.front()] = &node;
        }
    }
}

bool Rewriter::fuse(std::vector<IrNode *> nodes, const Operation &operation, std::vector<ValueId> inputs,
                    const std::string &op_type, bool needs_fallback)
{
    std::ranges::sort(nodes);
    nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
    IrNode    &last       = *nodes.back();
    const auto is_written = [&](ValueId value) { return std::ranges::contains(nodes, find_producer(value)); };
    if (!are_outputs_internal(nodes) || std::ranges::any_of(inputs, is_written))
    {
        return false;
    }

    needs_fallback |= std::ranges::any_of(nodes, [](const IrNode *node) { return !node->fallback.empty(); });
    IrNode fused(nodes.front()->name, op_type.empty() ? join_text(nodes, "+", &IrNode::op_type) : op_type,
                 operation, std::move(inputs), {last.outputs.front()});
    for (IrNode *node : nodes)
    {
        if (needs_fallback)
        {
            const std::span originals =
                node->fallback.empty() ? std::span(node, 1) : std::span(node->fallback);
            fused.fallback.insert(fused.fallback.end(), originals.begin(), originals.end());
        }
        add_uses(*node, -1);
        _producers[node->outputs.front()] = nullptr;
        node->outputs.clear();
    }
    last                             = std::move(fused);
    _producers[last.outputs.front()] = &last;
    add_uses(last, 1);
    return true;
}

bool Rewriter::are_outputs_internal(const std::vector<IrNode *> &nodes) const
{
    for (const IrNode *writer : nodes)
    {
        for (const ValueId output : writer->outputs)
        {
            std::size_t internal_use_count = 0;
            for (const IrNode *reader : nodes)
            {
                internal_use_count += std::ranges::count(reader->inputs, output);
            }
            if (output != no_value && output != nodes.back()->outputs.front() &&
                internal_use_count != _use_counts[output])
            {
                return false;
            }
        }
    }
    return true;
}

void Rewriter::add_uses(const IrNode &node, int change)
{
    _use_counts.resize(_ir.values.size());
    for (const ValueId input : filter_present(node.inputs))
    {
        _use_counts[input] += change;
    }
}
} // namespace arm_compute::graph
