// One node of a graph, as the function that lowers its operator sees it.
//
// It records which attributes and inputs have been read and which outputs have been written, so that a node
// with any other is rejected and nothing is silently ignored. A lowering function rejects a node by throwing
// the reason.
#pragma once

#include "arm_compute/graph/Graph.h"
#include "src/core/ErrorFormat.h"
#include "src/executor/IrGraph.h"

namespace arm_compute::graph
{
class NodeReader
{
public:
    using Integers = std::vector<std::int64_t>;

    NodeReader(const Node &node, std::int64_t opset, std::vector<ValueId> inputs,
               std::vector<ValueId> outputs, IrGraph &ir);

    const std::string &operation() const { return _node.operation; }
    std::int64_t       opset() const { return _opset; }
    const IrGraph     &ir() const { return _ir; }

    std::size_t input_count() const { return _inputs.size(); }
    ValueId     input(std::size_t index);
    ValueId     optional_input(std::size_t index);
    /// Throws if there are none, or if one is omitted.
    std::vector<ValueId> all_inputs();
    /// A list of integers that older opsets give as an attribute, and newer ones as an optional input.
    ValueId input_or_attribute(std::size_t index, const char *name);

    std::size_t output_count() const { return _outputs.size(); }
    bool        has_output(std::size_t index) const
    {
        return index < _outputs.size() && _outputs[index] != no_value;
    }

    /// Null if the node lacks the attribute. Throws if it has another type.
    template <typename T>
    const T *find(const char *name)
    {
        const Attribute *attribute = use_attribute(name);
        const T         *value     = attribute != nullptr ? std::get_if<T>(&attribute->value()) : nullptr;
        TIDEPOOL_THROW_IF(attribute != nullptr && value == nullptr, "attribute '{}' is of the wrong kind",
                          name);
        return value;
    }

    /// Without `default_value`, the attribute is required.
    std::int64_t read_integer(const char *name, std::optional<std::int64_t> default_value = std::nullopt);
    int          read_axis(const char *name, std::optional<int> default_value = std::nullopt);
    bool         read_flag(const char *name, bool default_value);
    float        read_float(const char *name, float default_value);
    /// A list of at most `max_rank` integers. Empty if the node lacks it.
    Dims read_list(const char *name);

    /// Maps a string attribute to a value. The first choice is the default.
    template <typename T>
    T read_choice(const char *name, std::initializer_list<std::pair<std::string_view, T>> choices)
    {
        const auto *const text = find<std::string>(name);
        for (const auto &[spelling, choice_value] : choices)
        {
            if (text == nullptr || *text == spelling)
            {
                return choice_value;
            }
        }
        throw_error("attribute '{}' is '{}', which is not supported", name, *text);
    }

    /// For an attribute that has no effect on inference with the supported types.
    void ignore_attribute(const char *name) { use_attribute(name); }

    ValueId add_constant(const Array &array);
    ValueId add_constant(const Integers &list);

    /// Adds an IR node, and returns its first output, which is a new value.
    ValueId add(const Operation &operation, std::vector<ValueId> inputs);

    /// Adds the IR node that writes `count` of the node's outputs, from index `first`.
    void write(const Operation &operation, std::vector<ValueId> inputs, std::size_t first = 0,
               std::size_t count = 1);

    /// Makes the node's output a constant.
    void write(const Array &array);

    /// Throws if any attribute, input or output has not been used.
    void finish() const;

private:
    const Attribute *use_attribute(const char *name);
    void append_node(const Operation &operation, std::vector<ValueId> inputs, std::vector<ValueId> outputs);

    const Node                   &_node;
    std::int64_t                  _opset;
    std::vector<ValueId>          _inputs;
    std::vector<ValueId>          _outputs;
    IrGraph                      &_ir;
    std::vector<std::string_view> _used_attributes;
    std::size_t                   _used_input_count     = 0;
    std::size_t                   _written_output_count = 0;
};
} // namespace arm_compute::graph
