#include "src/graph/lowering/NodeReader.h"

#include "src/executor/TensorLimits.h"
#include "src/executor/TypeInference.h"
#include "src/graph/lowering/NodeOrder.h"

namespace arm_compute::graph
{
namespace
{
ConstantTensor make_checked_constant(const Array &array)
{
    check_supported(array.type()).throw_if_error();
    TIDEPOOL_THROW_IF(array.data() == nullptr && array.size() > 0, "a tensor has no elements");
    return ConstantTensor(array);
}
} // namespace

NodeReader::NodeReader(const Node &node, std::int64_t opset, std::vector<ValueId> inputs,
                       std::vector<ValueId> outputs, IrGraph &ir)
    : _node(node), _opset(opset), _inputs(std::move(inputs)), _outputs(std::move(outputs)), _ir(ir)
{
}

ValueId NodeReader::input(std::size_t index)
{
    const ValueId value = optional_input(index);
    TIDEPOOL_THROW_IF(value == no_value, "input {} is missing", index);
    return value;
}

ValueId NodeReader::optional_input(std::size_t index)
{
    _used_input_count = std::max(_used_input_count, index + 1);
    return index < _inputs.size() ? _inputs[index] : no_value;
}

std::vector<ValueId> NodeReader::all_inputs()
{
    for (std::size_t index = 0; index < std::max<std::size_t>(_inputs.size(), 1); ++index)
    {
        input(index);
    }
    return _inputs;
}

ValueId NodeReader::input_or_attribute(std::size_t index, const char *name)
{
    const ValueId     value     = optional_input(index);
    const auto *const attribute = find<Integers>(name);
    TIDEPOOL_THROW_IF(attribute != nullptr && value != no_value, "'{}' is both an attribute and an input",
                      name);
    return attribute != nullptr ? add_constant(*attribute) : value;
}

std::int64_t NodeReader::read_integer(const char *name, std::optional<std::int64_t> default_value)
{
    const auto *const value = find<std::int64_t>(name);
    TIDEPOOL_THROW_IF(value == nullptr && !default_value, "attribute '{}' is missing", name);
    return value != nullptr ? *value : *default_value;
}

int NodeReader::read_axis(const char *name, std::optional<int> default_value)
{
    const std::int64_t value = read_integer(name, default_value);
    TIDEPOOL_THROW_IF(value < -max_rank || value > max_rank,
                      "attribute '{}' is {}, but a tensor has at most {} axes", name, value, max_rank);
    return static_cast<int>(value);
}

bool NodeReader::read_flag(const char *name, bool default_value)
{
    const std::int64_t value = read_integer(name, default_value);
    TIDEPOOL_THROW_IF(value != 0 && value != 1, "attribute '{}' is {} but must be 0 or 1", name, value);
    return value == 1;
}

float NodeReader::read_float(const char *name, float default_value)
{
    // In C++ it is natural to write 2 for 2.0f.
    const Attribute *attribute = use_attribute(name);
    if (const auto *integer_value =
            attribute != nullptr ? std::get_if<std::int64_t>(&attribute->value()) : nullptr)
    {
        return static_cast<float>(*integer_value);
    }
    return attribute != nullptr ? *find<float>(name) : default_value;
}

Dims NodeReader::read_list(const char *name)
{
    const auto *const integers = find<Integers>(name);
    TIDEPOOL_THROW_IF(integers != nullptr && integers->size() > max_rank,
                      "attribute '{}' has {} values, but the limit is {}", name, integers->size(), max_rank);
    return integers != nullptr ? Dims().append(*integers) : Dims();
}

ValueId NodeReader::add_constant(const Array &array)
{
    return _ir.add_constant(get_node_name(_node) + " constant", make_checked_constant(array));
}

ValueId NodeReader::add_constant(const Integers &list)
{
    return add_constant(Array({static_cast<Index>(list.size())}, list));
}

ValueId NodeReader::add(const Operation &operation, std::vector<ValueId> inputs)
{
    const ValueId output = _ir.add_value(get_node_name(_node) + " part");
    append_node(operation, std::move(inputs), {output});
    return output;
}

void NodeReader::write(const Operation &operation, std::vector<ValueId> inputs, std::size_t first,
                       std::size_t count)
{
    _written_output_count = std::max(_written_output_count, first + count);
    std::vector<ValueId> outputs;
    for (std::size_t index = first; index < first + count; ++index)
    {
        outputs.push_back(has_output(index) ? _outputs[index] : no_value);
    }
    // Every operator writes its first output, even if the graph does not name it.
    if (outputs.front() == no_value)
    {
        outputs.front() = _ir.add_value(get_node_name(_node) + " unused");
    }
    append_node(operation, std::move(inputs), std::move(outputs));
}

void NodeReader::append_node(const Operation &operation, std::vector<ValueId> inputs,
                             std::vector<ValueId> outputs)
{
    // lower() reports a type error once it knows whether an output depends on the node.
    infer_node_types(_ir, _ir.nodes.emplace_back(get_node_name(_node), _node.operation, operation,
                                                 std::move(inputs), std::move(outputs)));
}

void NodeReader::write(const Array &array)
{
    _written_output_count = 1;
    if (has_output(0))
    {
        _ir.values[_outputs[0]].constant = make_checked_constant(array);
        _ir.values[_outputs[0]].type     = array.type();
    }
}

void NodeReader::finish() const
{
    for (const auto &attribute : _node.attributes)
    {
        TIDEPOOL_THROW_IF(!std::ranges::contains(_used_attributes, attribute.first),
                          "attribute '{}' is not supported", attribute.first);
    }
    const auto reject_unused = [](const char *kind, const std::vector<ValueId> &values, std::size_t first)
    {
        for (std::size_t index = first; index < values.size(); ++index)
        {
            TIDEPOOL_THROW_IF(values[index] != no_value, "{} {} is not supported", kind, index);
        }
    };
    reject_unused("input", _inputs, _used_input_count);
    reject_unused("output", _outputs, _written_output_count);
}

const Attribute *NodeReader::use_attribute(const char *name)
{
    const auto found = _node.attributes.find(name);
    if (found == _node.attributes.end())
    {
        return nullptr;
    }
    _used_attributes.emplace_back(found->first);
    return &found->second;
}
} // namespace arm_compute::graph
