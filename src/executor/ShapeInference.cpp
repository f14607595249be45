#include "src/executor/ShapeInference.h"

#include "src/core/ErrorFormat.h"
#include "src/executor/InferOutputs.h"
#include "src/executor/TensorLimits.h"
#include "src/runtime/scheduler/ThreadCount.h"

#include <cstring>

namespace arm_compute
{
ShapeInference::ShapeInference(const Executable &executable)
    : _ir(executable.ir), _max_output_elements(executable.max_output_elements), _values(_ir.values.size()),
      _uses_fallback(executable.node_count), _subgraph_nodes(executable.node_count)
{
    std::vector<bool> is_read_by_subgraph(_values.size());
    for (const IrNode &node : _ir.nodes)
    {
        for (std::size_t index = 0; node.runs_at_reshape && index < node.inputs.size(); ++index)
        {
            if (node.reads_data(index))
            {
                is_read_by_subgraph[node.inputs[index]] = true;
            }
        }
    }
    for (std::size_t index = 0; index < _ir.inputs.size(); ++index)
    {
        const ValueId input = _ir.inputs[index];
        if (is_read_by_subgraph[input] || _ir.values[input].is_parameter)
        {
            _shape_inputs.push_back(index);
        }
    }
    for (ValueId value = 0; value < _values.size(); ++value)
    {
        if (const ConstantTensor *constant = _ir.find_constant(value))
        {
            ValueState &state = _values[value];
            state.desc        = constant->desc;
            state.data        = constant->data.get();
            state.desc.values = _ir.values[value].is_parameter ? state.data : nullptr;
        }
    }
}

void ShapeInference::set_input(std::size_t input, const TensorDesc &desc, const void *data)
{
    ValueState &state  = _values[_ir.inputs[input]];
    state.has_new_desc = state.desc.type != desc.type || state.desc.shape != desc.shape ||
                         state.desc.strides != desc.strides || state.desc.packing != desc.packing;
    state.desc         = desc;
    state.data         = data;
    _has_new_input     = _has_new_input || state.has_new_desc;
}

void ShapeInference::set_inputs(std::span<const graph::Array> inputs)
{
    for (std::size_t input = 0; input < inputs.size(); ++input)
    {
        set_input(input, make_tensor_desc(inputs[input]), inputs[input].data());
    }
}

void ShapeInference::set_requested_output(const TensorDesc &desc)
{
    _is_valid = std::exchange(_requested_output, desc) == desc && _is_valid;
}

bool ShapeInference::update(std::size_t budget_bytes, IScheduler *scheduler)
{
    _scheduler           = scheduler;
    _budget_bytes        = budget_bytes;
    const bool was_valid = std::exchange(_is_valid, false);
    _needs_new_plan      = !was_valid;
    read_shape_inputs();
    if (std::exchange(_has_new_input, false) || !_shape_inputs.empty() || !was_valid)
    {
        _run_time_nodes.clear();
        _subgraph_bytes = 0;
        for (const IrNode &node : _ir.nodes)
        {
            visit_node(node, !was_valid);
        }
    }
    _is_valid = true;
    return _needs_new_plan;
}

void ShapeInference::trim()
{
    std::ranges::fill(_subgraph_nodes, nullptr);
    _workspace = {};
    _is_valid  = false;
}

void ShapeInference::read_shape_inputs()
{
    for (const std::size_t index : _shape_inputs)
    {
        const ValueId input = _ir.inputs[index];
        TIDEPOOL_THROW_IF(_values[input].data == nullptr && _values[input].desc.element_count() > 0,
                          "input '{}' has no elements, but a shape depends on them", _ir.values[input].name);
        record_new_data(input);
    }
}

void ShapeInference::visit_node(const IrNode &node, bool must_infer)
{
    bool must_run = must_infer;
    for (std::size_t index = 0; index < node.inputs.size(); ++index)
    {
        if (node.inputs[index] != no_value)
        {
            const ValueState &input = _values[node.inputs[index]];
            must_infer              = must_infer || input.has_new_desc;
            must_run                = must_run || must_infer ||
                                      (node.runs_at_reshape && input.has_new_data && node.reads_data(index));
        }
    }
    for (const ValueId output : filter_present(node.outputs))
    {
        _values[output].has_new_desc = false;
        _values[output].has_new_data = false;
    }

    if (must_infer)
    {
        _uses_fallback[node.id] = !infer_node(node);
        _needs_new_plan         = _needs_new_plan || !node.runs_at_reshape;
    }
    if (_uses_fallback[node.id])
    {
        std::ranges::for_each(node.fallback,
                              [&](const IrNode &fallback_node) { visit_node(fallback_node, must_infer); });
    }
    else if (!node.runs_at_reshape)
    {
        _run_time_nodes.push_back(&node);
    }
    else
    {
        try
        {
            if (must_infer)
            {
                reshape_subgraph_node(node);
            }
            _subgraph_bytes += _subgraph_nodes[node.id]->size_bytes;
            if (must_run)
            {
                run_subgraph_node(node);
            }
        }
        catch (const std::runtime_error &error)
        {
            throw_inference_error(node, error);
        }
    }
}

/// Leaves the node's operands in `_operands`. Returns false if its fallback must replace it.
bool ShapeInference::infer_node(const IrNode &node)
{
    const std::span operands =
        gather_inputs(node, [&](ValueId value) -> const TensorDesc & { return get_desc(value); }, _operands);
    operands[node.inputs.size()] = _requested_output;
    if (const Status status = infer_outputs(node, operands, _max_output_elements); !status)
    {
        if (node.fallback.empty())
        {
            throw_inference_error(node, std::runtime_error(status.error_description()));
        }
        return false;
    }
    for (std::size_t index = 0; index < node.outputs.size(); ++index)
    {
        if (node.outputs[index] != no_value)
        {
            ValueState       &output   = _values[node.outputs[index]];
            const TensorDesc &inferred = operands[node.inputs.size() + index];
            output.has_new_desc = output.desc.type != inferred.type || output.desc.shape != inferred.shape;
            if (output.has_new_desc)
            {
                output.desc = inferred;
            }
        }
    }
    return true;
}

void ShapeInference::reshape_subgraph_node(const IrNode &node)
{
    std::unique_ptr<SubgraphNode> &state = _subgraph_nodes[node.id];
    if (state == nullptr)
    {
        state =
            std::make_unique<SubgraphNode>(SubgraphNode{StagingOperator(node.operation, *get_host_backend()),
                                                        std::vector<HostBuffer>(node.outputs.size())});
    }
    const std::span operands = std::span(_operands).first(node.inputs.size() + node.outputs.size());
    const std::span outputs  = operands.last(node.outputs.size());
    state->size_bytes        = 0;
    std::ranges::for_each(outputs,
                          [&](const TensorDesc &output) { state->size_bytes += get_size_bytes(output); });
    state->has_work        = has_elements(outputs);
    state->workspace_bytes = state->has_work ? state->op.reshape(operands, get_thread_count(_scheduler)) : 0;
    state->size_bytes += state->workspace_bytes;
    TIDEPOOL_THROW_AS_IF(OutOfMemoryError, _subgraph_bytes + state->size_bytes > _budget_bytes,
                         "the nodes that decide shapes would need {} bytes, but the budget is {} bytes",
                         _subgraph_bytes + state->size_bytes, _budget_bytes);
    for (std::size_t index = 0; index < outputs.size(); ++index)
    {
        if (node.outputs[index] != no_value)
        {
            ValueState &output = _values[node.outputs[index]];
            output.data        = state->outputs[index].reserve(get_size_bytes(output.desc));
        }
    }
}

void ShapeInference::run_subgraph_node(const IrNode &node)
{
    SubgraphNode &state = *_subgraph_nodes[node.id];
    _views.clear();
    for (std::size_t index = 0; index < node.inputs.size(); ++index)
    {
        _views.push_back(read_only_view(node.reads_data(index) ? _values[node.inputs[index]].data : nullptr));
    }
    for (const HostBuffer &output : state.outputs)
    {
        _views.push_back({output.memory.get()});
    }
    if (state.has_work)
    {
        const std::size_t operand_count = _views.size();
        _views.resize(2 * operand_count);
        state.op.run(std::span(_views).first(operand_count), std::span(_views).last(operand_count),
                     {{_workspace.reserve(state.workspace_bytes)}, _scheduler});
    }
    for (const ValueId output : filter_present(node.outputs))
    {
        record_new_data(output);
    }
}

/// Records that the elements of `value` may have changed.
void ShapeInference::record_new_data(ValueId value)
{
    ValueState &state  = _values[value];
    state.has_new_data = true;
    if (!_ir.values[value].is_parameter)
    {
        return;
    }
    TIDEPOOL_THROW_IF(state.desc.element_count() > max_parameter_elements,
                      "'{}' decides a shape, but has {} elements; the limit is {}", _ir.values[value].name,
                      state.desc.element_count(), max_parameter_elements);
    const std::size_t size_bytes = get_size_bytes(state.desc);
    state.parameter_copy.resize(divide_up(static_cast<Index>(size_bytes), sizeof(Index)));
    if (size_bytes > 0 && std::memcmp(state.parameter_copy.data(), state.data, size_bytes) != 0)
    {
        std::memcpy(state.parameter_copy.data(), state.data, size_bytes);
        state.has_new_desc = true;
    }
    state.desc.values = state.parameter_copy.data();
}

void ShapeInference::throw_inference_error(const IrNode &node, const std::runtime_error &error) const
{
    const auto describe_input = [&](ValueId input)
    {
        const TensorDesc &desc = _values[input].desc;
        return format_text("'{}' {} {}", _ir.values[input].name, graph::type_name(desc.type), desc.shape);
    };
    const std::string inputs = join_text(filter_present(node.inputs), "; ", describe_input);
    rethrow_with_message(error, add_node_context(node, format_text("{} ({})", error.what(), inputs)));
}
} // namespace arm_compute
