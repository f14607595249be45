#include "src/executor/IrGraph.h"

#include "src/core/operators/Layout.h"

namespace arm_compute
{
IrNode::IrNode(std::string node_name, std::string node_op_type, Operation node_operation,
               std::vector<ValueId> input_values, std::vector<ValueId> output_values)
    : name(std::move(node_name)), op_type(std::move(node_op_type)), operation(std::move(node_operation)),
      inputs(std::move(input_values)), outputs(std::move(output_values))
{
    const OpSchema::Arity arity = operation->get_arity();
    inputs.resize(std::max(inputs.size(), arity.inputs), no_value);
    outputs.resize(arity.outputs, no_value);
}

std::string add_node_context(const IrNode &node, const std::string &message)
{
    return node.op_type.empty() ? message
                                : format_text("node '{}' ({}): {}", node.name, node.op_type, message);
}

ValueId IrGraph::add_value(std::string name, DataType type)
{
    values.push_back({std::move(name), type});
    return values.size() - 1;
}

ValueId IrGraph::add_constant(std::string name, ConstantTensor constant)
{
    values.push_back({std::move(name), constant.desc.type, std::move(constant)});
    return values.size() - 1;
}

void IrGraph::copy_to_new_value(ValueId &value)
{
    const ValueId copy = add_value(values[value].name, values[value].type);
    nodes.emplace_back(values[copy].name, "Identity", ops::Identity(), std::vector{value}, std::vector{copy});
    value = copy;
}

void IrGraph::unfuse_nodes(const std::function<bool(const IrNode &)> &predicate)
{
    for (IrNode &node : std::exchange(nodes, {}))
    {
        std::ranges::move(predicate(node) ? std::span(node.fallback) : std::span(&node, 1),
                          std::back_inserter(nodes));
    }
}

void IrGraph::remove_dead_nodes()
{
    std::vector<bool> is_live(values.size());
    mark_values(outputs, is_live);
    for (const IrNode &node : std::views::reverse(nodes))
    {
        if (is_any_marked(node.outputs, is_live))
        {
            mark_values(node.inputs, is_live);
        }
    }
    std::erase_if(nodes, [&](const IrNode &node) { return !is_any_marked(node.outputs, is_live); });
}

std::vector<std::size_t> IrGraph::count_uses(bool includes_fallbacks) const
{
    std::vector<std::size_t> use_counts(values.size());
    const auto               count = [&](const std::vector<ValueId> &used_values)
    { std::ranges::for_each(filter_present(used_values), [&](ValueId value) { ++use_counts[value]; }); };
    count(outputs);
    for (const IrNode &node : nodes)
    {
        count(node.inputs);
        if (includes_fallbacks)
        {
            for_each_node(node.fallback, [&](const IrNode &fallback_node) { count(fallback_node.inputs); });
        }
    }
    return use_counts;
}
} // namespace arm_compute
