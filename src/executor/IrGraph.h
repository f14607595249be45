// The intermediate representation (IR) of functions, models and sketches: schemas applied to numbered values.
#pragma once

#include "src/executor/ConstantTensor.h"
#include "src/executor/Operation.h"

#include <functional>
#include <ranges>
#include <string>
#include <vector>

namespace arm_compute
{
using ValueId = std::size_t;

/// An omitted optional input or output.
constexpr ValueId no_value = SIZE_MAX;

struct IrValue
{
    std::string name;
    /// See TypeInference.h.
    DataType                      type = DataType::UNKNOWN;
    std::optional<ConstantTensor> constant{};
    /// The memory of a constant after store_constants(). A constant on a device has no data on the host.
    View stored{};
    /// For an input that declares its rank.
    std::optional<int> declared_rank{};
    /// Whether any node reads it as InputUsage::Parameter.
    bool is_parameter = false;
    /// It is F32 in the IR but F16 in the model, so a back end may store it as either.
    bool was_fp16 = false;
};

struct IrNode
{
    /// Omits the optional inputs and outputs after those that are passed.
    IrNode(std::string node_name, std::string node_op_type, Operation node_operation,
           std::vector<ValueId> input_values, std::vector<ValueId> output_values);

    template <typename Attributes>
    const Attributes *as() const
    {
        return operation.as<Attributes>();
    }

    /// Whether the kernel reads the elements of input number `input`.
    bool reads_data(std::size_t input) const
    {
        return inputs[input] != no_value && operation->get_input_usage(input) == InputUsage::Data;
    }

    std::string name;
    /// The model's operators that it implements, such as "Conv+Relu". Empty for a node of a function.
    std::string          op_type;
    Operation            operation;
    std::vector<ValueId> inputs;
    std::vector<ValueId> outputs;

    /// The nodes that were fused into this one. They replace it at shapes that its schema rejects, so a pass
    /// need prove nothing about shapes.
    std::vector<IrNode> fallback;

    /// Whether it is part of the shape subgraph, which runs on the host during shape inference.
    bool runs_at_reshape = false;
    /// Unique among the nodes of an Executable, fallback nodes included.
    std::size_t id = 0;
};

/// `message`, prefixed as in "node 'conv1' (Conv): " unless the node is a function's.
std::string add_node_context(const IrNode &node, const std::string &message);

/// Calls `function`, and applies add_node_context() to its errors.
template <typename Function>
decltype(auto) with_node_context(const IrNode &node, const Function &function)
try
{
    return function();
}
catch (const std::runtime_error &error)
{
    rethrow_with_message(error, add_node_context(node, error.what()));
}

/// Visits each node, and then its fallback nodes.
template <typename Nodes, typename Visitor>
void for_each_node(Nodes &nodes, const Visitor &visit)
{
    for (auto &node : nodes)
    {
        visit(node);
        for_each_node(node.fallback, visit);
    }
}

/// `values` without the omitted ones.
inline auto filter_present(const std::vector<ValueId> &values)
{
    return values | std::views::filter([](ValueId value) { return value != no_value; });
}

inline bool is_any_marked(const std::vector<ValueId> &values, const std::vector<bool> &marks)
{
    return std::ranges::any_of(filter_present(values), [&](ValueId value) { return marks[value]; });
}

inline void mark_values(const std::vector<ValueId> &values, std::vector<bool> &marks, bool is_marked = true)
{
    std::ranges::for_each(filter_present(values), [&](ValueId value) { marks[value] = is_marked; });
}

struct IrGraph
{
    ValueId add_value(std::string name, DataType type = DataType::UNKNOWN);
    ValueId add_constant(std::string name, ConstantTensor constant);

    /// Appends a node that copies `value`, and sets `value` to the copy.
    void copy_to_new_value(ValueId &value);

    /// Replaces each node that satisfies `predicate` by its fallback nodes.
    void unfuse_nodes(const std::function<bool(const IrNode &)> &predicate);
    /// Null unless `value` is a constant.
    const ConstantTensor *find_constant(ValueId value) const
    {
        return value != no_value && values[value].constant ? &*values[value].constant : nullptr;
    }

    /// Empty unless `value` is an F32 or F16 constant of rank 0.
    std::optional<float> find_scalar(ValueId value) const
    {
        return find_constant(value) != nullptr ? find_constant(value)->get_scalar() : std::nullopt;
    }

    /// Empty unless `value` is a constant list of at most `max_rank` integers.
    Dims get_integer_list(ValueId value) const
    {
        return find_constant(value) != nullptr ? find_constant(value)->get_integer_list() : Dims();
    }
    std::optional<int> find_rank(ValueId value) const
    {
        return find_constant(value) != nullptr ? find_constant(value)->desc.rank()
                                               : values[value].declared_rank;
    }

    /// Removes the nodes that no graph output depends on.
    void remove_dead_nodes();
    /// For each value, the number of node inputs and graph outputs that refer to it.
    std::vector<std::size_t> count_uses(bool includes_fallbacks = false) const;

    std::vector<IrValue> values;
    /// In topological order.
    std::vector<IrNode> nodes;

    /// A model's own, and then one for each persistent value. The outputs are distinct, and a node writes
    /// each.
    std::vector<ValueId> inputs;
    std::vector<ValueId> outputs;
};
} // namespace arm_compute
