#include "src/graph/passes/ConstantEvaluator.h"

#include "src/executor/InferOutputs.h"
#include "src/executor/StagingOperator.h"
#include "src/executor/StrideConstraints.h"
#include "src/executor/TensorLimits.h"
#include "src/graph/CompiledModel.h"
#include "src/runtime/scheduler/ThreadCount.h"

namespace arm_compute::graph
{
namespace
{
/// The node's constant inputs. Only parameters are copied.
std::vector<ConstantTensor> collect_constant_inputs(const IrNode &node, const IrGraph &ir)
{
    std::vector<ConstantTensor> inputs(node.inputs.size());
    for (std::size_t index = 0; index < inputs.size(); ++index)
    {
        if (const ConstantTensor *constant = ir.find_constant(node.inputs[index]))
        {
            inputs[index] = *constant;
            if (node.operation->get_input_usage(index) == InputUsage::Parameter)
            {
                inputs[index]             = constant->make_compact();
                inputs[index].desc.values = inputs[index].data.get();
            }
        }
    }
    return inputs;
}

std::optional<ConstantTensor> try_fold_view(const IrNode &node, TensorDescs operands,
                                            const ConstantTensor &input)
{
    if (!node.operation->is_view() || !has_elements(operands.last(1)))
    {
        return std::nullopt;
    }
    const StridedView               strided_view = node.operation->select(operands);
    const std::optional<TensorDesc> view         = try_make_view(strided_view);
    if (!view || is_broadcast(*view))
    {
        return std::nullopt;
    }
    return ConstantTensor(*view, {input.data, static_cast<const std::byte *>(input.data.get()) +
                                                  strided_view.offset * view->element_size()});
}

std::optional<std::vector<ConstantTensor>> compute(const IrNode &node, std::vector<ConstantTensor> inputs,
                                                   std::vector<TensorDesc> operands, const Budget &budget)
{
    const std::vector<TensorDesc> output_descs(operands.end() - node.outputs.size(), operands.end());
    StagingOperator               op(node.operation, *get_host_backend());
    const std::size_t             workspace_bytes =
        has_elements(output_descs) ? op.reshape(operands, get_thread_count()) : 0;
    if (static_cast<double>(workspace_bytes) > budget.bytes)
    {
        return std::nullopt;
    }

    std::vector<View> views;
    for (std::size_t index = 0; index < inputs.size(); ++index)
    {
        inputs[index] = node.reads_data(index) ? inputs[index].make_aligned() : ConstantTensor();
        views.push_back(read_only_view(inputs[index].data.get()));
    }
    std::vector<ConstantTensor> outputs;
    for (const TensorDesc &output : output_descs)
    {
        outputs.emplace_back(output,
                             output.is_present() ? allocate_shared_bytes(get_size_bytes(output)) : nullptr);
        views.push_back(read_only_view(outputs.back().data.get()));
    }
    try
    {
        if (has_elements(output_descs))
        {
            std::vector<View> scratch_views(views.size());
            op.run(views, scratch_views, {{allocate_shared_bytes(workspace_bytes).get()}});
        }
        return outputs;
    }
    catch (const std::runtime_error &)
    {
        return std::nullopt;
    }
}
} // namespace

bool evaluate(const IrNode &node, IrGraph &ir, Budget &budget)
{
    if (!std::ranges::all_of(filter_present(node.inputs), std::bind_front(&IrGraph::find_constant, &ir)))
    {
        return false;
    }
    const std::vector<ConstantTensor> inputs = collect_constant_inputs(node, ir);
    std::vector<TensorDesc>           operands(inputs.size() + node.outputs.size());
    std::ranges::transform(inputs, operands.begin(), &ConstantTensor::desc);
    if (!infer_outputs(node, operands, CompiledModel::max_node_output_elements))
    {
        return false;
    }

    Budget remaining = budget;
    for (const TensorDesc &output : std::span(operands).last(node.outputs.size()))
    {
        remaining.bytes -= static_cast<double>(get_size_bytes(output));
        remaining.operations -= has_elements({&output, 1})
                                    ? node.operation->count_flops_per_output(operands) *
                                          static_cast<double>(output.element_count())
                                    : 0;
    }
    if (remaining.bytes < 0 || remaining.operations < 0)
    {
        return false;
    }
    budget = remaining;

    const std::optional<ConstantTensor> view = try_fold_view(node, operands, inputs.front());
    const auto outputs = view ? std::vector{*view} : compute(node, inputs, operands, budget);
    for (std::size_t index = 0; outputs && index < node.outputs.size(); ++index)
    {
        if (node.outputs[index] != no_value)
        {
            ir.values[node.outputs[index]].constant = (*outputs)[index];
            ir.values[node.outputs[index]].type     = (*outputs)[index].desc.type;
        }
    }
    return outputs.has_value();
}
} // namespace arm_compute::graph
