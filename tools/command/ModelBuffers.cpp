#include "tools/command/ModelBuffers.h"

#include "arm_compute/core/utils/DataTypeUtils.h"
#include "arm_compute/graph.h"
#include "src/core/ErrorFormat.h"
#include "src/core/Unicode.h"
#include "tools/command/Inputs.h"

#include <set>

namespace arm_compute::tools
{
namespace
{
using Kind = graph::PlannedBuffer::Kind;

/// Integers may decide a shape, so they get values, unless there are too many to be meant for that.
graph::Array make_placeholder_input(DataType type, const graph::Shape &shape)
{
    constexpr std::size_t max_value_count = std::size_t{1} << 24;
    const graph::Array    description     = graph::Array::describe(type, shape);
    return is_data_type_float(type) || description.size() > max_value_count
               ? description
               : generate_sample_array(type, shape);
}

graph::Plan plan_model(const graph::Model &model, const std::vector<std::string> &shape_options)
{
    std::string text;
    for (const std::string &option : shape_options)
    {
        text.append(option).push_back(' ');
    }
    const Declarations inputs = model.inputs();
    const auto         shapes = with_error_context([&] { return parse_shapes(text, inputs); }, "--shape");

    graph::Session session(model);
    for (std::size_t index = 0; index < inputs.size(); ++index)
    {
        session.set_input(inputs[index].name, make_placeholder_input(inputs[index].type, shapes[index]));
    }
    return session.plan();
}

/// The name of the buffer's first value, or of the node whose workspace it is.
std::string get_buffer_name(const graph::PlannedBuffer &buffer)
{
    const std::string name = buffer.names.empty() ? "" : printable(buffer.names.front());
    // A spreadsheet would take these for the start of a formula.
    const bool needs_guard = name.find_first_of("=+-@") == 0;
    return format_text("{}{}{}", needs_guard ? "'" : "", name,
                       buffer.kind == Kind::Workspace ? " (workspace)" : "");
}
} // namespace

BufferTable read_model_buffers(const std::filesystem::path &file, const std::vector<std::string> &shapes)
{
    const graph::Plan     plan = plan_model(graph::Model(graph::load_onnx(file)), shapes);
    BufferTable           table;
    std::set<std::string> ids;
    for (const graph::PlannedBuffer &buffer : plan.buffers)
    {
        if (buffer.kind != Kind::Arena && buffer.kind != Kind::Workspace)
        {
            continue;
        }
        std::string id = get_buffer_name(buffer);
        while (id.empty() || !ids.insert(id).second)
        {
            id += format_text("#{}", table.ids.size());
        }
        table.ids.push_back(std::move(id));
        table.buffers.push_back({static_cast<std::int64_t>(buffer.first_node),
                                 static_cast<std::int64_t>(buffer.last_node) + 1, buffer.bytes});
    }
    return table;
}
} // namespace arm_compute::tools
