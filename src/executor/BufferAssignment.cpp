#include "src/executor/BufferAssignment.h"

#include "src/core/Overlap.h"
#include "src/core/operators/Layout.h"
#include "src/executor/InferOutputs.h"
#include "src/executor/StrideConstraints.h"
#include "src/executor/TensorLimits.h"

namespace arm_compute
{
namespace
{
/// In elements: one cache line of floats. Writing a slice of a concatenation in shorter runs is slower than
/// copying it.
constexpr Index min_embedded_run = 16;

bool has_long_runs(const TensorDesc &operand)
{
    const TensorDesc runs = collapsed(permuted(operand, get_memory_order(operand)));
    return runs.rank() > 0 && runs.strides[-1] == 1 && runs.shape[-1] >= min_embedded_run;
}

StrideConstraint get_output_constraint(const IrNode &node, ValueId output)
{
    return node.operation->get_stride_constraint(
        node.inputs.size() + (std::ranges::find(node.outputs, output) - node.outputs.begin()));
}
} // namespace

BufferAssignment::BufferAssignment(const Executable &executable, const ShapeInference &inference)
    : _executable(executable), _inference(inference), _entries(executable.ir.values.size()),
      _layouts(_entries.size()), _has_external_layout(_entries.size()), _host_values(executable.ir.inputs)
{
    const IrGraph &ir = executable.ir;
    for (ValueId value = 0; value < _entries.size(); ++value)
    {
        _entries[value].kind = Kind::Arena;
        if (ir.find_constant(value) != nullptr)
        {
            _entries[value].kind = Kind::Constant;
            make_owner(value, inference.get_desc(value), nullptr);
        }
    }
    for (const ValueId input : ir.inputs)
    {
        _entries[input].kind = Kind::Input;
    }
    for (const ValueId output : ir.outputs)
    {
        _entries[output].kind = Kind::Output;
    }

    // An output of the shape subgraph needs an entry only if a run-time node reads it.
    std::vector<bool> runs_at_reshape(_entries.size());
    for (const IrNode &node : ir.nodes)
    {
        mark_values(node.outputs, runs_at_reshape, node.runs_at_reshape);
        for (const ValueId value : filter_present(node.inputs))
        {
            if (!node.runs_at_reshape && runs_at_reshape[value] && _entries[value].kind != Kind::Constant)
            {
                _entries[value].kind = Kind::Constant;
                _host_values.push_back(value);
            }
        }
    }
}

void BufferAssignment::set_external_layout(ValueId value, const TensorDesc &operand)
{
    _has_external_layout[value] = operand.is_present();
    _entries[value].kind        = operand.is_present() ? Kind::Output : Kind::Arena;
    _layouts[value]             = operand.is_present() ? operand : _layouts[value];
}

void BufferAssignment::update()
{
    _scheduled_nodes.clear();
    _written.clear();
    _embedded.clear();
    for (const ValueId value : _host_values)
    {
        make_owner(value, _inference.get_desc(value), nullptr);
    }
    for (const IrNode *node : _inference.get_run_time_nodes())
    {
        assign_outputs(*node);
    }
    resolve_owners();
    compute_lifetimes();
    if (_executable.allows_in_place)
    {
        for (std::size_t time = 0; time < _scheduled_nodes.size(); ++time)
        {
            try_overwrite_input(time);
        }
        std::ranges::for_each(_written, [&](ValueId value) { resolve_owner(value); });
    }
}

std::span<TensorDesc> BufferAssignment::gather_operands(const IrNode &node)
{
    const auto get_layout = [&](ValueId value) -> const TensorDesc &
    { return value != no_value ? _layouts[value] : absent_operand; };
    const std::span operands = gather_inputs(node, get_layout, _operands);
    std::ranges::transform(node.outputs, operands.last(node.outputs.size()).begin(), get_layout);
    return operands;
}

void BufferAssignment::assign_outputs(const IrNode &node)
{
    bool has_elements = false;
    for (const ValueId output : filter_present(node.outputs))
    {
        make_owner(output, choose_output_layout(node, output), &node);
        _written.push_back(output);
        has_elements = has_elements || _entries[output].size_bytes > 0;
    }
    if (!has_elements)
    {
        return;
    }
    if (_executable.allows_views)
    {
        const auto *concatenation = node.as<ops::Concatenate>();
        if (node.operation->is_view() ? try_alias_view(node)
                                      : concatenation != nullptr && try_embed_inputs(node, *concatenation))
        {
            return;
        }
    }
    _scheduled_nodes.push_back(&node);
}

/// Dense, with the memory order of the largest input of the same rank if the operator accepts that. So a
/// layout propagates through operators that have none of their own. One that needs contiguous rows follows
/// only its first input.
TensorDesc BufferAssignment::choose_output_layout(const IrNode &node, ValueId output) const
{
    const TensorDesc &inferred = _inference.get_desc(output);
    if (_entries[output].kind == Kind::Output)
    {
        return _has_external_layout[output] ? _layouts[output] : inferred;
    }
    const StrideConstraint constraint = get_output_constraint(node, output);
    const std::size_t      candidates = constraint == StrideConstraint::Any ? node.inputs.size()
                                        : constraint == StrideConstraint::InnermostContiguous ? 1
                                                                                              : 0;
    const TensorDesc      *reference  = nullptr;
    for (const ValueId value : std::span(node.inputs).first(candidates))
    {
        const TensorDesc *input = value != no_value ? &_layouts[value] : nullptr;
        if (input != nullptr && input->rank() == inferred.rank() && !is_broadcast(*input) &&
            (reference == nullptr || input->element_count() > reference->element_count()))
        {
            reference = input;
        }
    }
    if (reference != nullptr && !is_dense(*reference))
    {
        const TensorDesc propagated =
            make_dense_in_order(inferred.type, inferred.shape, get_memory_order(*reference));
        if (satisfies_constraint(propagated, constraint))
        {
            return propagated;
        }
    }
    return make_constrained_desc(inferred.type, inferred.shape, constraint);
}

/// Returns false if the view must be copied.
bool BufferAssignment::try_alias_view(const IrNode &node)
{
    const StridedView               strided_view = node.operation->select(gather_operands(node));
    const std::optional<TensorDesc> view         = try_make_view(strided_view);
    const ValueId                   input        = node.inputs.front();
    Entry                          &output       = _entries[node.outputs.front()];
    if (!view)
    {
        return false;
    }
    if (output.kind == Kind::Output)
    {
        // The output is outside the arena, so the input is computed into it instead.
        return have_same_strides(*view, _layouts[node.outputs.front()]) &&
               output.size_bytes == get_size_bytes(_layouts[input]) &&
               try_embed(input, _layouts[input], node.outputs.front(), 0);
    }
    _layouts[node.outputs.front()]     = *view;
    output.owner                       = _entries[input].owner;
    output.offset                      = _entries[input].offset + strided_view.offset * view->element_size();
    _entries[output.owner].sole_writer = nullptr;
    return true;
}

/// Returns whether all inputs of the concatenation will be computed directly into its output.
bool BufferAssignment::try_embed_inputs(const IrNode &node, const ops::Concatenate &concatenation)
{
    bool are_all_embedded = true;
    concatenation.for_each_input(gather_operands(node),
                                 [&](std::size_t input, const TensorDesc &entry, std::size_t offset)
                                 {
                                     are_all_embedded =
                                         try_embed(node.inputs[input], entry, node.outputs.front(), offset) &&
                                         are_all_embedded;
                                 });
    return are_all_embedded;
}

/// Moves the storage of `value` into that of `container`, if `value` can have the strides of `target` there.
bool BufferAssignment::try_embed(ValueId value, const TensorDesc &target, ValueId container,
                                 std::size_t offset)
{
    if (!fills_arena_storage(value))
    {
        return false;
    }
    Entry &storage = _entries[_entries[value].owner];
    if (!have_same_strides(_layouts[value], target))
    {
        if (storage.sole_writer == nullptr || !has_long_runs(target) ||
            !satisfies_constraint(target, get_output_constraint(*storage.sole_writer, value)))
        {
            return false;
        }
        _layouts[value] = target;
    }
    _embedded.push_back(_entries[value].owner);
    storage.owner                   = container;
    storage.offset                  = offset;
    _entries[container].sole_writer = nullptr;
    return true;
}

/// Makes each value refer to the outermost storage that contains it.
void BufferAssignment::resolve_owners()
{
    // A container is embedded, if at all, after its contents.
    std::for_each(_embedded.rbegin(), _embedded.rend(), [&](ValueId value) { resolve_owner(value); });
    std::ranges::for_each(_written, [&](ValueId value) { resolve_owner(value); });
}

void BufferAssignment::compute_lifetimes()
{
    for (std::size_t time = 0; time < _scheduled_nodes.size(); ++time)
    {
        const IrNode &node = *_scheduled_nodes[time];
        for (std::size_t index = 0; index < node.inputs.size(); ++index)
        {
            if (node.reads_data(index))
            {
                Entry &storage   = _entries[_entries[node.inputs[index]].owner];
                storage.last_use = time;
                storage.is_read  = true;
            }
        }
        for (const ValueId output : filter_present(node.outputs))
        {
            Entry &storage    = _entries[_entries[output].owner];
            storage.first_use = std::min(storage.first_use, time);
            storage.last_use  = time;
        }
    }
}

/// Gives the first output of scheduled node `time` the storage of an input, if that node is the last to use
/// it.
void BufferAssignment::try_overwrite_input(std::size_t time)
{
    const IrNode &node = *_scheduled_nodes[time];
    if (node.outputs.front() == no_value)
    {
        return;
    }
    Entry &output = _entries[node.outputs.front()];
    if (output.owner != node.outputs.front() || output.kind != Kind::Arena)
    {
        return;
    }
    for (const ValueId input : filter_present(node.inputs))
    {
        resolve_owner(input);
    }

    const auto matches_output = [&](std::size_t index)
    {
        const ValueId     input  = node.inputs[index];
        const TensorDesc &layout = _layouts[node.outputs.front()];
        return node.operation->may_overwrite(index) && _layouts[input].shape == layout.shape &&
               have_same_strides(_layouts[input], layout) && fills_arena_storage(input) &&
               _entries[_entries[input].owner].size_bytes == output.size_bytes;
    };
    const auto may_reuse = [&](ValueId owner)
    {
        for (std::size_t index = 0; index < node.inputs.size(); ++index)
        {
            if (node.reads_data(index) && _entries[node.inputs[index]].owner == owner &&
                !matches_output(index))
            {
                return false;
            }
        }
        return true;
    };
    for (std::size_t index = 0; index < node.inputs.size(); ++index)
    {
        if (!node.reads_data(index) || !node.operation->may_overwrite(index))
        {
            continue;
        }
        const ValueId owner = _entries[node.inputs[index]].owner;
        if (_entries[owner].kind == Kind::Arena && _entries[owner].last_use == time && may_reuse(owner))
        {
            output.owner             = owner;
            _entries[owner].last_use = output.last_use;
            return;
        }
    }
}

/// Whether `value` covers an arena buffer exactly once, and that buffer is not embedded in another.
bool BufferAssignment::fills_arena_storage(ValueId value) const
{
    const Entry &entry   = _entries[value];
    const Entry &storage = _entries[entry.owner];
    return storage.kind == Kind::Arena && storage.owner == entry.owner &&
           get_size_bytes(_layouts[value]) == storage.size_bytes && !is_broadcast(_layouts[value]);
}

void BufferAssignment::make_owner(ValueId value, const TensorDesc &operand, const IrNode *writer)
{
    Entry &entry    = _entries[value];
    _layouts[value] = operand;
    entry           = {value, 0, entry.kind, get_size_bytes(operand), SIZE_MAX, 0, false, writer};
}

void BufferAssignment::resolve_owner(ValueId value)
{
    Entry       &entry = _entries[value];
    const Entry &inner = _entries[entry.owner];
    entry.offset += entry.owner != inner.owner ? inner.offset : 0;
    entry.owner = inner.owner;
}
} // namespace arm_compute
