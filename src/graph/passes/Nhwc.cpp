// Layouts are strides, so this adds no nodes. It sets NHWC on the operators that have a layout attribute; the
// others follow their inputs, and a session converts at the graph's inputs and outputs. A convolution with no
// other before or after it stays in NCHW, which saves both conversions.
#include "src/core/operators/Layout.h"
#include "src/graph/passes/Passes.h"

#include <ranges>

namespace arm_compute::graph
{
void propagate_nhwc(IrGraph &ir)
{
    std::vector<bool> feeds_convolution(ir.values.size());
    for (const IrNode &node : std::views::reverse(ir.nodes))
    {
        if (node.operation->get_traits().is_convolution || is_any_marked(node.outputs, feeds_convolution))
        {
            mark_values(node.inputs, feeds_convolution);
        }
    }

    // A model that was trained in NHWC transposes its input, which leaves that in NHWC.
    std::vector<bool> is_nhwc(ir.values.size());
    for (IrNode &node : ir.nodes)
    {
        if (node.as<ops::Permute>() != nullptr || is_any_marked(node.inputs, is_nhwc) ||
            (node.operation->get_traits().is_convolution && is_any_marked(node.outputs, feeds_convolution)))
        {
            mark_values(node.outputs, is_nhwc);
            if (DataLayout *const layout = node.operation.edit_attributes().layout)
            {
                *layout = DataLayout::NHWC;
            }
        }
    }
}
} // namespace arm_compute::graph
