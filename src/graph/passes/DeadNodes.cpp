#include "src/core/operators/Layout.h"
#include "src/graph/passes/Passes.h"

#include <ranges>

namespace arm_compute::graph
{
namespace
{
/// An identity that writes a graph output stays.
void bypass_identities(IrGraph &ir)
{
    std::vector<ValueId> original(ir.values.size());
    std::ranges::iota(original, 0);
    const auto rename_inputs = [&](IrNode &node)
    {
        for (ValueId &input : node.inputs)
        {
            input = input != no_value ? original[input] : input;
        }
    };
    for (IrNode &node : ir.nodes)
    {
        rename_inputs(node);
        for_each_node(node.fallback, rename_inputs);
        if (node.operation.is<ops::Identity>())
        {
            original[node.outputs.front()] = node.inputs.front();
        }
    }
}
} // namespace

void remove_dead_nodes(IrGraph &ir)
{
    bypass_identities(ir);
    ir.remove_dead_nodes();
}
} // namespace arm_compute::graph
