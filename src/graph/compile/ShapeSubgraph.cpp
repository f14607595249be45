#include "src/graph/compile/Compile.h"

#include <ranges>

namespace arm_compute::graph
{
namespace
{
/// Marks the nodes that compute only from shapes and from constants no larger than a shape, except those that
/// enlarge their input.
void mark_shape_arithmetic(IrGraph &ir)
{
    std::vector<bool> is_from_shapes(ir.values.size());
    for (IrNode &node : ir.nodes)
    {
        bool reads_shape = false;
        bool is_small    = !node.operation->get_traits().may_enlarge;
        for (std::size_t index = 0; index < node.inputs.size(); ++index)
        {
            const ValueId         input    = node.inputs[index];
            const ConstantTensor *constant = ir.find_constant(input);
            const bool            is_shape = node.reads_data(index) && is_from_shapes[input];
            reads_shape                    = reads_shape || is_shape;
            is_small = is_small && (input == no_value || is_shape ||
                                    (constant != nullptr && constant->desc.element_count() <= max_rank));
        }
        node.runs_at_reshape =
            node.operation->get_input_usage(0) == InputUsage::Metadata || (reads_shape && is_small);
        mark_values(node.outputs, is_from_shapes, node.runs_at_reshape);
    }
}

void mark_sources_of_parameters(IrGraph &ir)
{
    std::vector<bool> is_needed(ir.values.size());
    for (IrNode &node : std::views::reverse(ir.nodes))
    {
        node.runs_at_reshape = node.runs_at_reshape || is_any_marked(node.outputs, is_needed);
        for (std::size_t index = 0; index < node.inputs.size(); ++index)
        {
            const ValueId input = node.inputs[index];
            if (input != no_value && (node.operation->get_input_usage(index) == InputUsage::Parameter ||
                                      (node.runs_at_reshape && node.reads_data(index))))
            {
                is_needed[input] = true;
            }
        }
        for (IrNode &fallback_node : node.fallback)
        {
            fallback_node.runs_at_reshape = node.runs_at_reshape;
        }
    }
}

/// A run writes every output, so one that is known at reshape gets a copy node.
void copy_reshape_time_outputs(IrGraph &ir)
{
    std::vector<bool> runs_at_reshape(ir.values.size());
    for (const IrNode &node : ir.nodes)
    {
        mark_values(node.outputs, runs_at_reshape, node.runs_at_reshape);
    }
    for (ValueId &output : ir.outputs)
    {
        if (runs_at_reshape[output] || ir.find_constant(output) != nullptr)
        {
            ir.copy_to_new_value(output);
        }
    }
}
} // namespace

void mark_shape_subgraph(IrGraph &ir)
{
    mark_shape_arithmetic(ir);
    mark_sources_of_parameters(ir);
    copy_reshape_time_outputs(ir);
}
} // namespace arm_compute::graph
