#include "src/executor/Executable.h"

namespace arm_compute
{
void renumber_in_order(Executable &executable)
{
    IrGraph             &ir = executable.ir;
    std::vector<IrValue> values;
    std::vector<ValueId> new_ids(ir.values.size(), no_value);
    const auto           renumber = [&](ValueId &value)
    {
        if (value == no_value)
        {
            return;
        }
        if (new_ids[value] == no_value)
        {
            new_ids[value] = values.size();
            values.push_back(std::move(ir.values[value]));
        }
        value = new_ids[value];
    };

    executable.node_count = 0;
    std::ranges::for_each(ir.inputs, renumber);
    const auto renumber_node = [&](IrNode &node)
    {
        node.id = executable.node_count++;
        std::ranges::for_each(node.inputs, renumber);
        std::ranges::for_each(node.outputs, renumber);
        for (std::size_t index = 0; index < node.inputs.size(); ++index)
        {
            if (node.inputs[index] != no_value &&
                node.operation->get_input_usage(index) == InputUsage::Parameter)
            {
                values[node.inputs[index]].is_parameter = true;
            }
        }
    };
    std::ranges::for_each(ir.nodes, renumber_node);
    for (IrNode &node : ir.nodes)
    {
        for_each_node(node.fallback, renumber_node);
    }
    std::ranges::for_each(ir.outputs, renumber);
    ir.values = std::move(values);
}
} // namespace arm_compute
