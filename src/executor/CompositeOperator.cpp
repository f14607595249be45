#include "src/executor/CompositeOperator.h"

#include "src/core/PartialShapes.h"
#include "src/executor/Executor.h"
#include "src/executor/InferOutputs.h"

namespace arm_compute
{
namespace
{
TensorDesc reinterpret_as(DataType type, TensorDesc desc)
{
    desc.type = type;
    return desc;
}

TensorDesc with_storage_type(const TensorDesc &desc)
{
    return reinterpret_as(get_storage_type(desc.type), desc);
}

/// Assigns offsets in a workspace. Only the most recent buffer is reused, which is enough for the nodes to
/// share their scratch.
class StackPlanner final : public BufferPlanner
{
public:
    explicit StackPlanner(std::size_t alignment) : _alignment(static_cast<Index>(alignment)) {}

    void clear()
    {
        _offsets.clear();
        _stack.clear();
        _size_bytes = 0;
    }

    BufferId open_buffer(std::size_t size_bytes) override
    {
        const std::size_t offset =
            _stack.empty() ? 0 : round_up(static_cast<Index>(_stack.back().end), _alignment);
        _stack.push_back({_offsets.size(), offset + size_bytes});
        _offsets.push_back(offset);
        _size_bytes = std::max(_size_bytes, offset + size_bytes);
        return _offsets.size() - 1;
    }

    void close_buffer(BufferId buffer) override
    {
        if (!_stack.empty() && _stack.back().buffer == buffer)
        {
            _stack.pop_back();
        }
    }

    std::size_t get_offset(BufferId buffer) const { return _offsets[buffer]; }
    std::size_t get_size_bytes() const { return _size_bytes; }

private:
    struct StackEntry
    {
        BufferId    buffer;
        std::size_t end;
    };

    Index                    _alignment;
    std::vector<std::size_t> _offsets;
    std::vector<StackEntry>  _stack;
    std::size_t              _size_bytes = 0;
};

Executable make_executable(const Backend &backend, const CompositeOp &composite)
{
    // As further outputs, the aliases lie outside the workspace.
    Executable executable{backend.shared_from_this(), composite.ir};
    std::ranges::copy(composite.output_aliases, std::back_inserter(executable.ir.outputs));
    store_constants(executable);
    renumber_in_order(executable);
    return executable;
}

class CompositeOperator final : public Operator
{
public:
    CompositeOperator(const Backend &backend, const CompositeOp &composite)
        : _executable(make_executable(backend, composite)), _executor(_executable),
          _planner(backend.alignment()), _output_operand(composite.arity.inputs),
          _value_operands(_executable.ir.values.size(), _output_operand)
    {
        for (std::size_t index = 0; index < composite.input_operands.size(); ++index)
        {
            _value_operands[_executable.ir.inputs[index]] = composite.input_operands[index];
        }
        // OpenCL programs are built now, so that no reshape builds one.
        std::ranges::for_each(_executable.ir.nodes,
                              [&](const IrNode &node) { _executor.get_operator(node); });
        _first_operator = &_executor.get_operator(_executable.ir.nodes.front()).get_operator();
    }

    PackedFormat get_packed_format(std::size_t input, const TensorDesc &constant) const override
    {
        return _first_operator->get_packed_format(input, with_storage_type(constant));
    }

    void pack(std::size_t input, const TensorDesc &constant, View source, View destination) const override
    {
        _first_operator->pack(input, with_storage_type(constant), source, destination);
    }

    std::size_t reshape(TensorDescs operands, int thread_count) override
    {
        const IrGraph  &ir        = _executable.ir;
        ShapeInference &inference = _executor.get_inference();
        for (std::size_t index = 0; index < ir.inputs.size(); ++index)
        {
            const ValueId input = ir.inputs[index];
            inference.set_input(
                index, reinterpret_as(ir.values[input].type, operands[_value_operands[input]]), nullptr);
        }
        inference.set_requested_output(with_storage_type(operands[_output_operand]));
        inference.update();
        for (const ValueId output : ir.outputs)
        {
            _executor.get_assignment().set_external_layout(
                output, reinterpret_as(inference.get_desc(output).type, operands[_output_operand]));
        }
        _planner.clear();
        _executor.plan(thread_count, _planner);
        return _planner.get_size_bytes();
    }

    void run(Views views, const RunContext &context) const override
    {
        const auto resolve_storage = [&](Executor::Storage storage)
        {
            if (storage.is_buffer)
            {
                return context.workspace + _planner.get_offset(storage.index);
            }
            const IrValue &value = _executable.ir.values[storage.index];
            return value.constant ? value.stored : views[_value_operands[storage.index]];
        };
        _executor.run(std::cref(resolve_storage), context.scheduler);
    }

    void check_last_run() const override { _executor.check_last_run(); }

private:
    Executable   _executable;
    Executor     _executor;
    StackPlanner _planner;
    std::size_t  _output_operand;
    /// For each input or output of the graph, by ValueId, the operand that holds it.
    std::vector<std::size_t> _value_operands;
    const Operator          *_first_operator = nullptr;
};
} // namespace

// validate() has no back end and may have unknown extents, so this asks the schemas without an executor.
Status CompositeOp::infer(TensorDescs operands, std::span<TensorDesc> outputs) const
{
    value_descs.resize(ir.values.size());
    for (std::size_t index = 0; index < ir.inputs.size(); ++index)
    {
        value_descs[ir.inputs[index]] =
            reinterpret_as(ir.values[ir.inputs[index]].type, operands[input_operands[index]]);
    }
    const auto get_desc = [&](ValueId value)
    {
        const ConstantTensor *const constant = ir.find_constant(value);
        return constant != nullptr ? constant->get_parameter_desc() : value_descs[value];
    };
    for (const IrNode &node : ir.nodes)
    {
        const std::span node_operands = gather_inputs(node, get_desc, operand_storage);
        node_operands.back()          = with_storage_type(operands[arity.inputs]);
        TIDEPOOL_TRY(
            infer_partial_shapes(*node.operation, node_operands, {&value_descs[node.outputs.front()], 1}));
    }
    outputs.front() = reinterpret_as(output_type, value_descs[ir.outputs.front()]);
    return {};
}

bool CompositeOp::may_overwrite(std::size_t input) const
{
    return in_place == InPlace::LikeFirstNode ? ir.nodes.front().operation->may_overwrite(input)
                                              : in_place == InPlace::Always;
}

std::unique_ptr<Operator> create_operator(const Backend &backend, const CompositeOp &composite,
                                          DataType /*float_type*/)
{
    return std::make_unique<CompositeOperator>(backend, composite);
}
} // namespace arm_compute
