// The second half of a reshape: assigns each value its strides and its storage, and computes the lifetime of
// that storage.
//
// A value owns its storage unless it is a view of another value, is computed directly into a concatenation or
// an output, or overwrites a dead value. Lifetimes and writability belong to the storage, so they hold for
// all the values in it.
#pragma once

#include "arm_compute/graph/Plan.h"
#include "src/executor/ShapeInference.h"

namespace arm_compute
{
class BufferAssignment
{
public:
    using Kind = graph::PlannedBuffer::Kind;

    struct Entry
    {
        /// The value that owns the storage, and the byte offset in it.
        ValueId     owner  = no_value;
        std::size_t offset = 0;

        // The other members are valid only for an owner.
        Kind        kind       = Kind::Constant;
        std::size_t size_bytes = 0;
        /// Indices of the first scheduled node that writes the storage, and of the last that reads or writes
        /// it.
        std::size_t first_use = 0;
        std::size_t last_use  = 0;
        bool        is_read   = false;
        /// The node that writes all of the storage, if no other value lies in it.
        const IrNode *sole_writer = nullptr;
    };

    BufferAssignment(const Executable &executable, const ShapeInference &inference);

    /// From the next update(), `value` lies outside the arena with the strides of `operand`, or in the arena
    /// if `operand` is absent. By default the graph outputs are outside it, and dense.
    void set_external_layout(ValueId value, const TensorDesc &operand);

    /// Call it after shape inference has changed.
    void update();

    /// The run-time nodes that must compute or copy something.
    std::span<const IrNode *const> get_scheduled_nodes() const { return _scheduled_nodes; }

    /// The graph inputs and the outputs of the shape subgraph, whose addresses ShapeInference has.
    std::span<const ValueId> get_host_values() const { return _host_values; }

    const Entry &operator[](ValueId value) const { return _entries[value]; }
    const Entry &get_owner(ValueId value) const { return _entries[_entries[value].owner]; }

    /// The inputs and outputs of `node`, valid until the next call.
    std::span<TensorDesc> gather_operands(const IrNode &node);

private:
    void       assign_outputs(const IrNode &node);
    TensorDesc choose_output_layout(const IrNode &node, ValueId output) const;
    bool       try_alias_view(const IrNode &node);
    bool       try_embed_inputs(const IrNode &node, const ops::Concatenate &concatenation);
    bool       try_embed(ValueId value, const TensorDesc &target, ValueId container, std::size_t offset);
    void       resolve_owners();
    void       compute_lifetimes();
    void       try_overwrite_input(std::size_t time);

    bool fills_arena_storage(ValueId value) const;
    void make_owner(ValueId value, const TensorDesc &operand, const IrNode *writer);
    void resolve_owner(ValueId value);

    const Executable     &_executable;
    const ShapeInference &_inference;
    std::vector<Entry>    _entries;
    /// By value. Separate from `_entries`, which is read far more often.
    std::vector<TensorDesc>     _layouts;
    std::vector<bool>           _has_external_layout;
    std::vector<const IrNode *> _scheduled_nodes;

    std::vector<ValueId> _host_values;
    /// The outputs of the run-time nodes in order, and the values whose storage was embedded in another's.
    std::vector<ValueId>    _written;
    std::vector<ValueId>    _embedded;
    std::vector<TensorDesc> _operands;
};
} // namespace arm_compute
