#include "src/executor/Arena.h"

#include "src/executor/TensorLimits.h"

namespace arm_compute
{
namespace
{
graph::PlannedNode report_launch(const Executor::Launch &launch, TensorDescs operands)
{
    const IrNode     &node    = *launch.node;
    const TensorDescs outputs = operands.last(node.outputs.size());
    const TensorDesc &output  = *std::ranges::find_if(outputs, &TensorDesc::is_present);

    graph::PlannedNode report{node.name, node.op_type};
    report.operations =
        node.operation->count_flops_per_output(operands) * static_cast<double>(output.element_count());
    report.generated_source = launch.op->get_operator().get_generated_source();
    for (const TensorDesc &operand : operands)
    {
        // A node that only moves elements reads no more than it writes, however large its input is.
        report.bytes +=
            std::min(get_size_bytes(operand), report.operations > 0 ? SIZE_MAX : get_size_bytes(output));
    }
    return report;
}
} // namespace

graph::Plan make_plan_report(Executor &executor, Arena &arena)
{
    using Kind                   = graph::PlannedBuffer::Kind;
    const IrGraph    &ir         = executor.get_executable().ir;
    BufferAssignment &assignment = executor.get_assignment();

    graph::Plan              plan;
    std::vector<std::size_t> buffer_indices(ir.values.size(), SIZE_MAX);
    std::vector<bool>        is_reported(ir.values.size());
    const auto               report_value = [&](ValueId value)
    {
        if (value == no_value || is_reported[value] || assignment.get_owner(value).size_bytes == 0)
        {
            return;
        }
        is_reported[value]                     = true;
        const ValueId                  owner   = assignment[value].owner;
        const BufferAssignment::Entry &storage = assignment[owner];
        if (buffer_indices[owner] == SIZE_MAX)
        {
            buffer_indices[owner] = plan.buffers.size();
            plan.buffers.push_back(
                {storage.kind,
                 {},
                 storage.size_bytes,
                 plan.nodes.size(),
                 storage.last_use,
                 storage.kind == Kind::Arena ? arena.get_mapping(executor.get_buffer(owner)) : 0});
        }
        plan.buffers[buffer_indices[owner]].names.push_back(ir.values[value].name);
    };
    for (const Executor::Launch &launch : executor.get_launches())
    {
        for (std::size_t index = 0; index < launch.node->inputs.size(); ++index)
        {
            report_value(launch.node->reads_data(index) ? launch.node->inputs[index] : no_value);
        }
        std::ranges::for_each(launch.node->outputs, report_value);
        plan.nodes.push_back(report_launch(launch, assignment.gather_operands(*launch.node)));
    }
    // No launch writes an output that is a view.
    std::ranges::for_each(ir.outputs, report_value);

    for (std::size_t index = 0; index < plan.nodes.size(); ++index)
    {
        if (const auto [is_buffer, buffer] = executor.get_launches()[index].workspace; is_buffer)
        {
            plan.buffers.push_back({Kind::Workspace,
                                    {plan.nodes[index].name},
                                    arena.get_size_bytes(buffer),
                                    index,
                                    index,
                                    arena.get_mapping(buffer)});
        }
    }
    return plan;
}

std::string graph::describe_kernels(const Plan &plan)
{
    std::string text;
    for (std::size_t index = 0; index < plan.nodes.size(); ++index)
    {
        const PlannedNode &node = plan.nodes[index];
        text += format_text("kernel {}: {}, from {}\n{}", index, node.operation, node.name,
                            node.generated_source);
    }
    return text;
}
} // namespace arm_compute
