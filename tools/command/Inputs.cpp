#include "tools/command/Inputs.h"

#include "src/core/ErrorFormat.h"
#include "tools/csv/CsvRecords.h"
#include "utils/files/ReadFile.h"

#include <algorithm>
#include <charconv>
#include <random>

namespace arm_compute::tools
{
namespace
{
/// The reverse of graph::to_string().
graph::Shape parse_shape(std::string_view text)
{
    graph::Shape shape;
    for (std::size_t start = 0; text != "scalar" && start <= text.size();)
    {
        const std::size_t end    = std::min(text.find_first_of("xX", start), text.size());
        std::int64_t      extent = 0;
        const auto [stop, error] = std::from_chars(text.data() + start, text.data() + end, extent);
        if (error != std::errc{} || stop != text.data() + end || extent < 0)
        {
            throw_error("'{}' is not a shape; write one as 1x3x224x224, or as scalar", text);
        }
        shape.push_back(extent);
        start = end + 1;
    }
    return shape;
}

graph::Shape get_declared_shape(const graph::ValueInfo &input)
{
    const auto is_fixed = [](const graph::Dimension &dimension) { return dimension.extent.has_value(); };
    if (!input.shape || !std::ranges::all_of(*input.shape, is_fixed))
    {
        throw_error("input '{}' needs a shape, as the model declares it {}", input.name,
                    graph::to_string(input));
    }
    graph::Shape shape;
    for (const graph::Dimension &dimension : *input.shape)
    {
        shape.push_back(*dimension.extent);
    }
    return shape;
}

/// Removes the first line from `text`, whichever way it ends.
std::string_view consume_line(std::string_view &text)
{
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : text.empty() ? 0 : 1);
    return line;
}

template <typename T>
graph::Array make_ones(const graph::Shape &shape, std::size_t count)
{
    return {shape, std::vector<T>(count, T{1})};
}

template <typename T>
graph::Array generate_random_values(const graph::Shape &shape, std::size_t count)
{
    std::minstd_rand random;
    std::vector<T>   values(count);
    std::ranges::generate(values, [&] { return std::uniform_real_distribution<float>(-1, 1)(random); });
    return {shape, std::move(values)};
}
} // namespace

AssignmentParser::AssignmentParser(Declarations inputs) : _inputs(inputs)
{
    for (std::size_t index = 0; index < inputs.size(); ++index)
    {
        _input_indices.emplace(inputs[index].name, index);
        _max_name_length = std::max(_max_name_length, inputs[index].name.size());
    }
}

Assignment AssignmentParser::split_assignment(std::string_view text) const
{
    for (std::string_view name = text.substr(0, _max_name_length + 1); name.contains('=');)
    {
        name = name.substr(0, name.rfind('='));
        if (const auto found = _input_indices.find(name); found != _input_indices.end())
        {
            return {found->second, text.substr(name.size() + 1)};
        }
    }
    std::string names;
    for (const graph::ValueInfo &input : _inputs)
    {
        names.append(names.empty() ? "'" : ", '").append(input.name).append("'");
    }
    throw_error("'{}' does not start with an input's name and '='; the model {}{}", text,
                _inputs.empty() ? "has no inputs" : "takes ", names);
}

std::vector<graph::Shape> parse_shapes(std::string_view text, Declarations inputs)
{
    std::vector<std::optional<graph::Shape>> explicit_shapes(inputs.size());
    const AssignmentParser                   parser(inputs);
    for (text = trim(text); !text.empty(); text = trim(text))
    {
        const Assignment       assignment = parser.split_assignment(text);
        const std::string_view shape      = assignment.value.substr(0, assignment.value.find_first_of(" \t"));
        const std::string     &name       = inputs[assignment.input].name;
        if (explicit_shapes[assignment.input])
        {
            throw_error("input '{}' is given two shapes", name);
        }
        explicit_shapes[assignment.input] =
            with_error_context([&] { return parse_shape(shape); }, "input '{}'", name);
        text = assignment.value.substr(shape.size());
    }

    std::vector<graph::Shape> shapes;
    shapes.reserve(inputs.size());
    for (std::size_t index = 0; index < inputs.size(); ++index)
    {
        shapes.push_back(explicit_shapes[index] ? *explicit_shapes[index]
                                                : get_declared_shape(inputs[index]));
    }
    return shapes;
}

std::vector<ShapesLine> read_shapes_file(const std::filesystem::path &path, Declarations inputs)
{
    const std::string contents  = utils::read_file(path);
    std::string_view  remaining = utils::strip_byte_order_mark(contents);
    if (remaining.contains('\0'))
    {
        throw_error("{} is not text in UTF-8", path.string());
    }
    std::vector<ShapesLine> lines;
    for (std::size_t line_number = 1; !remaining.empty(); ++line_number)
    {
        if (const std::string_view line = trim(consume_line(remaining)); !line.empty())
        {
            lines.push_back({line_number, with_error_context([&] { return parse_shapes(line, inputs); },
                                                             "{}, line {}", path.string(), line_number)});
        }
    }
    if (lines.empty())
    {
        throw_error("{} has no shapes; write a line such as: ids=1x37 mask=1x37", path.string());
    }
    return lines;
}

graph::Array generate_sample_array(DataType type, const graph::Shape &shape)
{
    const std::size_t count = graph::Array::describe(type, shape).size();
    switch (type)
    {
        case DataType::S64:
            return make_ones<std::int64_t>(shape, count);
        case DataType::S32:
            return make_ones<std::int32_t>(shape, count);
        case DataType::S8:
            return make_ones<std::int8_t>(shape, count);
        case DataType::U8:
            return make_ones<std::uint8_t>(shape, count);
        case DataType::BOOL:
            return make_ones<bool>(shape, count);
        case DataType::F16:
            return generate_random_values<half>(shape, count);
        default:
            return generate_random_values<float>(shape, count);
    }
}
} // namespace arm_compute::tools
