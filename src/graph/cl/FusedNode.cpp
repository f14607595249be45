#include "src/graph/cl/FusedNode.h"

#include "src/core/operators/FusedGroup.h"
#include "src/executor/InferOutputs.h"

#include <map>

namespace arm_compute::graph
{
namespace
{
using Group = ops::FusedGroup;

class FusedNodeBuilder
{
public:
    FusedNodeBuilder(const std::vector<const IrNode *> &members, const ShapeEstimate &estimate)
        : _members(members), _estimate(estimate)
    {
        for (const IrNode *member_node : members)
        {
            _inner_uses[member_node->outputs.front()] = 0;
        }
    }

    /// Each of these returns false if the members cannot be one kernel.
    bool collect_inputs()
    {
        const IrNode *root = nullptr;
        for (const IrNode *member_node : _members)
        {
            if (get_fusion_role(*member_node) == FusionRole::Member)
            {
                std::ranges::for_each(member_node->inputs, [&](ValueId input)
                                      { add_input(input, member_node->operation.get_float_type()); });
            }
            else if (std::exchange(root, member_node) != nullptr ||
                     std::ranges::any_of(member_node->inputs,
                                         [&](ValueId input) { return _inner_uses.contains(input); }))
            {
                return false;
            }
        }
        _group.side_inputs = _inputs.size();
        if (root != nullptr)
        {
            _group.root = root->operation.as_one_of<Group::Root>();
            _inputs.insert(_inputs.begin(), root->inputs.begin(), root->inputs.end());
            add_term(root->outputs.front(), root->operation.get_float_type());
        }
        return true;
    }

    bool collect_members()
    {
        const auto try_add = [&](const IrNode *member_node)
        { return get_fusion_role(*member_node) == FusionRole::Root || add_member(*member_node); };
        return std::ranges::all_of(_members, try_add) && _group.types.size() <= Group::max_term_count;
    }

    bool collect_outputs(const std::vector<std::size_t> &uses)
    {
        for (const IrNode *member_node : _members)
        {
            if (const ValueId result = member_node->outputs.front(); uses[result] > _inner_uses[result])
            {
                _outputs.push_back(result);
            }
        }
        if (_outputs.empty())
        {
            return false;
        }
        // The largest output goes first. Of two with equal estimates, the later cannot be the smaller if it
        // reads the other.
        const auto size = [&](ValueId value)
        {
            const TensorDesc &operand = _estimate.operands[value];
            return std::tuple(!operand.is_present(), operand.element_count(), operand.rank());
        };
        const auto largest = std::ranges::max_element(_outputs.rbegin(), _outputs.rend(), {}, size).base();
        std::rotate(_outputs.begin(), largest - 1, largest);
        std::ranges::transform(_outputs, std::back_inserter(_group.outputs),
                               [&](ValueId value) { return _terms[value]; });
        return true;
    }

    bool fits(const Backend &device) const
    {
        return _group.side_inputs + _outputs.size() <=
               gpu::get_max_fused_tensors(gpu::as_cl_context(device), _group.root.has_value());
    }

    IrNode make_node() const
    {
        return {_members.front()->name, join_text(_members, "+", &IrNode::op_type), _group, _inputs,
                _outputs};
    }

private:
    /// `default_type` applies if the estimate does not reach `input`.
    void add_input(ValueId input, DataType default_type)
    {
        if (const auto inner = _inner_uses.find(input); inner != _inner_uses.end())
        {
            ++inner->second;
        }
        else if (input != no_value && !_terms.contains(input))
        {
            const TensorDesc &operand = _estimate.operands[input];
            _inputs.push_back(input);
            add_term(input, operand.is_present() ? operand.type : default_type);
        }
    }

    /// An elementwise schema checks its types on scalars as on any other shape.
    bool add_member(const IrNode &member_node)
    {
        Group::Member member{*member_node.operation.as_one_of<Group::Formula>(), {}, member_node.op_type};
        std::vector<TensorDesc> scalars(member_node.inputs.size() + 1);
        for (std::size_t input = 0;
             input < member_node.inputs.size() && member_node.inputs[input] != no_value; ++input)
        {
            scalars[input].type = _group.types[member.terms.emplace_back(_terms[member_node.inputs[input]])];
        }
        const Status status = infer_outputs(member_node, scalars);
        _group.members.push_back(member);
        add_term(member_node.outputs.front(), scalars.back().type);
        return static_cast<bool>(status);
    }

    void add_term(ValueId value, DataType type)
    {
        _terms[value] = _group.types.size();
        _group.types.push_back(type);
    }

    const std::vector<const IrNode *> &_members;
    const ShapeEstimate               &_estimate;
    /// For each member's output, the number of uses by members.
    std::map<ValueId, std::size_t> _inner_uses;
    std::map<ValueId, Group::Term> _terms;

    Group                _group;
    std::vector<ValueId> _inputs;
    std::vector<ValueId> _outputs;
};

/// False only if the estimate covers the node's outputs and the node rejects those shapes.
bool accepts_estimated_shapes(const IrNode &node, const ShapeEstimate &estimate)
{
    std::vector<TensorDesc> operands;
    gather_inputs(node, [&](ValueId value) { return estimate.operands[value]; }, operands);
    for (std::size_t index = 0; index < node.inputs.size(); ++index)
    {
        if (operands[index].is_present() && operands[index].values == nullptr &&
            node.operation->get_input_usage(index) == InputUsage::Parameter)
        {
            return true;
        }
    }
    const auto is_known = [&](ValueId output) { return estimate.operands[output].is_present(); };
    return !std::ranges::all_of(node.outputs, is_known) || infer_outputs(node, operands);
}
} // namespace

FusionRole get_fusion_role(const IrNode &node)
{
    const auto is_used = [](ValueId value) { return value != no_value; };
    if (node.runs_at_reshape || !is_used(node.outputs.front()) ||
        std::ranges::count_if(node.outputs, is_used) > 1)
    {
        return FusionRole::None;
    }
    if (node.operation.as_one_of<Group::Root>())
    {
        return FusionRole::Root;
    }
    const bool is_cast_like = node.as<ops::Cast>() != nullptr && is_used(node.inputs.back());
    return node.operation.as_one_of<Group::Formula>() && !is_cast_like ? FusionRole::Member
                                                                       : FusionRole::None;
}

std::optional<IrNode> try_make_fused_node(const CompiledModel &model, const NodeIndices &members,
                                          const std::vector<std::size_t> &uses, const ShapeEstimate &estimate)
{
    std::vector<const IrNode *> nodes;
    std::ranges::transform(members, std::back_inserter(nodes),
                           [&](std::size_t member_node) { return &model.ir.nodes[member_node]; });
    FusedNodeBuilder builder(nodes, estimate);
    if (!builder.collect_inputs() || !builder.collect_members() || !builder.collect_outputs(uses) ||
        !builder.fits(*model.backend))
    {
        return std::nullopt;
    }
    IrNode node = builder.make_node();
    return accepts_estimated_shapes(node, estimate) ? std::optional(std::move(node)) : std::nullopt;
}
} // namespace arm_compute::graph
