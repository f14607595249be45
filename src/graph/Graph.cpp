#include "arm_compute/graph/Graph.h"

#include "src/core/ErrorFormat.h"

namespace arm_compute::graph
{
std::string to_string(const ValueInfo &declaration)
{
    const auto to_text = [](const Dimension &dimension)
    { return dimension.extent ? std::to_string(*dimension.extent) : dimension.name; };
    return type_name(declaration.type) +
           (declaration.shape ? format_text(" [{}]", join_text(*declaration.shape, ", ", to_text))
                              : ", of any rank");
}

std::string Graph::add_input(std::string name, DataType type, std::vector<Dimension> shape)
{
    return inputs.emplace_back(ValueInfo{std::move(name), type, std::move(shape)}).name;
}

std::string Graph::add_constant(std::string name, Array array)
{
    return constants.emplace_back(Constant{std::move(name), std::move(array)}).name;
}

std::string Graph::add_persistent(std::string name, Array initial, std::string next)
{
    return persistents.emplace_back(StateVariable{std::move(name), std::move(initial), std::move(next)}).name;
}

std::string Graph::add_node(std::string operation, std::vector<std::string> node_inputs,
                            Attributes attributes, std::string output)
{
    if (output.empty())
    {
        output = format_text("{}#{}", operation, nodes.size());
    }
    nodes.push_back({std::move(operation), std::move(node_inputs), {output}, std::move(attributes)});
    return output;
}

void Graph::add_output(std::string name)
{
    outputs.push_back({std::move(name)});
}
} // namespace arm_compute::graph
