#include "src/importers/onnx/NodeProto.h"

#include "src/core/ErrorFormat.h"
#include "src/importers/onnx/FieldNumbers.h"
#include "src/importers/onnx/ProtoReader.h"

namespace arm_compute::graph::onnx
{
namespace
{
Attribute read_attribute(std::string_view message, TensorReader &tensors)
{
    // A writer may leave out a value that is zero or empty.
    std::int64_t              type        = attribute_proto::UNDEFINED;
    std::int64_t              integer     = 0;
    float                     float_value = 0;
    std::string_view          text;
    std::string_view          tensor;
    std::vector<std::int64_t> integers;
    std::vector<float>        floats;
    for (ProtoReader fields(message); fields.next();)
    {
        switch (fields.field())
        {
            case attribute_proto::type:
                type = fields.read_integer();
                break;
            case attribute_proto::i:
                integer = fields.read_integer();
                break;
            case attribute_proto::f:
                float_value = fields.read_float();
                break;
            case attribute_proto::s:
                text = fields.read_bytes();
                break;
            case attribute_proto::t:
                tensor = fields.read_bytes();
                break;
            case attribute_proto::ints:
                fields.append_to(integers);
                break;
            case attribute_proto::floats:
                fields.append_to(floats);
                break;
        }
    }

    switch (type)
    {
        case attribute_proto::UNDEFINED:
            throw_error("it has no type");
        case attribute_proto::INT:
            return integer;
        case attribute_proto::FLOAT:
            return float_value;
        case attribute_proto::STRING:
            return std::string(text);
        case attribute_proto::TENSOR:
            return tensors.read(tensor);
        case attribute_proto::INTS:
            return integers;
        case attribute_proto::FLOATS:
            return floats;
        default:
            return {};
    }
}

void add_attribute(Attributes &attributes, std::string_view message, TensorReader &tensors)
{
    const std::string_view name = find_field(message, attribute_proto::name).value_or("");
    Attribute              value =
        with_error_context([&] { return read_attribute(message, tensors); }, "attribute '{}'", name);
    TIDEPOOL_THROW_IF(!attributes.emplace(name, std::move(value)).second, "attribute '{}' is given twice",
                      name);
}
} // namespace

Node read_node(std::string_view message, TensorReader &tensors)
{
    Node                          node;
    std::string_view              domain;
    std::vector<std::string_view> attributes;
    for (ProtoReader fields(message); fields.next();)
    {
        switch (fields.field())
        {
            case node_proto::input:
                check_list_capacity(node.inputs, "inputs");
                node.inputs.emplace_back(fields.read_bytes());
                break;
            case node_proto::output:
                check_list_capacity(node.outputs, "outputs");
                node.outputs.emplace_back(fields.read_bytes());
                break;
            case node_proto::attribute:
                check_list_capacity(attributes, "attributes");
                attributes.push_back(fields.read_bytes());
                break;
            case node_proto::name:
                node.name = fields.read_bytes();
                break;
            case node_proto::op_type:
                node.operation = fields.read_bytes();
                break;
            case node_proto::domain:
                domain = fields.read_bytes();
                break;
        }
    }
    if (!is_default_domain(domain))
    {
        node.operation = format_text("{}.{}", domain, node.operation);
    }

    // Attributes come last, so that an error in one can name the node.
    const std::string &label = node.name.empty() && !node.outputs.empty() ? node.outputs.front() : node.name;
    for (const std::string_view attribute : attributes)
    {
        with_error_context([&] { add_attribute(node.attributes, attribute, tensors); }, "{} '{}'",
                           node.operation, label);
    }
    return node;
}
} // namespace arm_compute::graph::onnx
