// Translates a ModelProto to a Graph, and knows no operators.
#include "arm_compute/graph/Onnx.h"

#include "src/core/ErrorFormat.h"
#include "src/importers/onnx/FieldNumbers.h"
#include "src/importers/onnx/NodeProto.h"
#include "src/importers/onnx/ProtoReader.h"
#include "src/importers/onnx/ValueInfo.h"

#include <set>

namespace arm_compute::graph
{
namespace onnx
{
namespace
{
/// Protobuf's own limit. Larger models keep their tensors in external data.
constexpr std::size_t max_model_bytes = INT32_MAX;

std::string_view get_tensor_name(std::string_view tensor)
{
    return find_field(tensor, tensor_proto::name).value_or("");
}

Constant read_constant(std::string_view message, TensorReader &tensors)
{
    const std::string_view name = get_tensor_name(message);
    return {std::string(name),
            with_error_context([&] { return tensors.read(message); }, "tensor '{}'", name)};
}

/// Older exporters list each initializer as an input too.
void remove_constant_inputs(Graph &graph)
{
    std::set<std::string_view> constants;
    for (const Constant &constant : graph.constants)
    {
        constants.insert(constant.name);
    }
    std::erase_if(graph.inputs, [&](const ValueInfo &input) { return constants.contains(input.name); });
}

Graph read_graph(std::string_view message, TensorReader &tensors)
{
    Graph graph;
    for (ProtoReader fields(message); fields.next();)
    {
        switch (fields.field())
        {
            case graph_proto::node:
                check_list_capacity(graph.nodes, "nodes");
                graph.nodes.push_back(with_error_context(
                    [&] { return read_node(fields.read_bytes(), tensors); }, "node {}", graph.nodes.size()));
                break;
            case graph_proto::initializer:
                check_list_capacity(graph.constants, "initializers");
                graph.constants.push_back(read_constant(fields.read_bytes(), tensors));
                break;
            case graph_proto::input:
                check_list_capacity(graph.inputs, "inputs");
                graph.inputs.push_back(read_value_info(fields.read_bytes(), "input"));
                break;
            case graph_proto::output:
                check_list_capacity(graph.outputs, "outputs");
                graph.outputs.push_back(read_value_info(fields.read_bytes(), "output"));
                break;
            case graph_proto::name:
                graph.metadata.graph_name = fields.read_bytes();
                break;
            case graph_proto::doc_string:
                graph.metadata.graph_description = fields.read_bytes();
                break;
            case graph_proto::sparse_initializer:
                throw_error(
                    "tensor '{}': a sparse initializer is not supported",
                    get_tensor_name(find_field(fields.read_bytes(), sparse_proto::values).value_or("")));
        }
    }
    remove_constant_inputs(graph);
    return graph;
}

/// The version of an OperatorSetIdProto, or 0 if it is for another domain than ONNX's own.
std::int64_t read_default_opset(std::string_view message)
{
    std::int64_t version = 0;
    for (ProtoReader fields(message); fields.next();)
    {
        if (fields.field() == operator_set_proto::version)
        {
            version = fields.read_integer();
        }
    }
    return is_default_domain(find_field(message, operator_set_proto::domain).value_or("")) ? version : 0;
}

void read_model_metadata(std::string_view message, ModelMetadata &metadata)
{
    for (ProtoReader fields(message); fields.next();)
    {
        switch (fields.field())
        {
            case model_proto::producer_name:
                metadata.producer_name = fields.read_bytes();
                break;
            case model_proto::domain:
                metadata.domain = fields.read_bytes();
                break;
            case model_proto::model_version:
                metadata.version = fields.read_integer();
                break;
            case model_proto::doc_string:
                metadata.description = fields.read_bytes();
                break;
            case model_proto::metadata_props:
                check_list_capacity(metadata.properties, "metadata properties");
                const std::string_view entry = fields.read_bytes();
                metadata.properties[std::string(find_field(entry, entry_proto::key).value_or(""))] =
                    find_field(entry, entry_proto::value).value_or("");
        }
    }
}

void check_is_model(std::string_view bytes)
{
    TIDEPOOL_THROW_IF(bytes.empty(), "the model is empty");
    TIDEPOOL_THROW_IF(bytes.starts_with("version https://git-lfs"),
                      "this is a Git LFS pointer, not the model itself; fetch that with 'git lfs pull'");
    TIDEPOOL_THROW_IF(bytes.size() > max_model_bytes,
                      "the model has {} bytes, but the limit without its external data is {}", bytes.size(),
                      max_model_bytes);
}

Graph read_model(const SharedBytes &model, ExternalData external)
{
    check_is_model(model.bytes);
    std::optional<std::string_view> graph_message;
    std::int64_t                    opset = 0;
    for (ProtoReader fields(model.bytes); fields.next();)
    {
        if (fields.field() == model_proto::graph)
        {
            TIDEPOOL_THROW_IF(graph_message, "the model has two graphs");
            graph_message = fields.read_bytes();
        }
        else if (fields.field() == model_proto::opset_import)
        {
            // Of several, ONNX takes the highest.
            opset = std::max(opset, read_default_opset(fields.read_bytes()));
        }
    }
    TIDEPOOL_THROW_IF(!graph_message, "the model has no graph");
    TIDEPOOL_THROW_IF(opset == 0, "the model states no opset for ONNX's own operators");

    TensorReader tensors(model.owner, std::move(external));
    Graph        graph = read_graph(*graph_message, tensors);
    graph.opset        = opset;
    read_model_metadata(model.bytes, graph.metadata);
    return graph;
}
} // namespace
} // namespace onnx

Graph load_onnx(const std::filesystem::path &file)
{
    const auto load = [&]
    {
        const onnx::SharedBytes  model = onnx::load_file(file);
        const onnx::ExternalData external(std::filesystem::absolute(file).parent_path(),
                                          std::filesystem::canonical(file).parent_path());
        Graph                    graph;
        const void *const        address = model.bytes.data();
        onnx::read_unchanged_files({&address, 1}, [&] { graph = onnx::read_model(model, external); });
        return graph;
    };
    return with_error_context(load, "{}", file.string());
}

Graph parse_onnx(const void *bytes, std::size_t size, const std::filesystem::path &directory)
{
    return onnx::read_model({{static_cast<const char *>(bytes), size}, nullptr},
                            onnx::ExternalData(directory));
}
} // namespace arm_compute::graph
