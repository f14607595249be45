// A model's inputs as the command line and the shapes file name them: NAME=VALUE.
#pragma once

#include "arm_compute/graph/Graph.h"

#include <filesystem>
#include <span>
#include <string_view>
#include <unordered_map>

namespace arm_compute::tools
{
using Declarations = std::span<const graph::ValueInfo>;

struct Assignment
{
    std::size_t      input;
    std::string_view value;
};

/// Parses NAME=VALUE for a model's inputs, in a time that does not depend on their number.
class AssignmentParser
{
public:
    /// `inputs` must outlive it.
    explicit AssignmentParser(Declarations inputs);

    /// A name may hold any character, '=' and spaces too, so the longest of the inputs' names that fits is
    /// taken.
    Assignment split_assignment(std::string_view text) const;

private:
    Declarations                                      _inputs;
    std::unordered_map<std::string_view, std::size_t> _input_indices;
    std::size_t                                       _max_name_length = 0;
};

/// A shape for each input, from text such as "ids=1x37 mask=1x37". One with a fixed shape may be left out.
std::vector<graph::Shape> parse_shapes(std::string_view text, Declarations inputs);

struct ShapesLine
{
    std::size_t               line_number;
    std::vector<graph::Shape> shapes;
};

/// The same for each line of a file that is not blank.
std::vector<ShapesLine> read_shapes_file(const std::filesystem::path &path, Declarations inputs);

/// Floats from -1 to 1, the same on each call, or ones of any other type.
graph::Array generate_sample_array(DataType type, const graph::Shape &shape);
} // namespace arm_compute::tools
