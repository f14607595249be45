// An unoptimized graph: nodes that read and write named values. Operators, inputs and attributes follow ONNX.
// Nothing is validated until a Model is constructed from it.
#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/graph/Array.h"

#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace arm_compute::graph
{
/// The latest supported ONNX opset.
constexpr int latest_opset = 29;

class TIDEPOOL_EXPORT Attribute
{
public:
    /// std::monostate represents an attribute type that no supported operator accepts, such as a subgraph.
    using Value = std::variant<std::monostate, std::int64_t, float, std::string, Array,
                               std::vector<std::int64_t>, std::vector<float>>;

    Attribute() = default;

    template <typename Scalar, typename = std::enable_if_t<std::is_arithmetic_v<Scalar>>>
    Attribute(Scalar scalar)
        : _value(static_cast<std::conditional_t<std::is_integral_v<Scalar>, std::int64_t, float>>(scalar))
    {
    }
    Attribute(const char *text) : _value(std::string(text)) {}
    Attribute(std::string text) : _value(std::move(text)) {}
    Attribute(Array array) : _value(std::move(array)) {}
    Attribute(std::initializer_list<std::int64_t> values) : _value(std::vector<std::int64_t>(values)) {}
    Attribute(std::vector<std::int64_t> values) : _value(std::move(values)) {}
    Attribute(std::vector<float> values) : _value(std::move(values)) {}

    const Value &value() const { return _value; }

private:
    Value _value;
};

using Attributes = std::map<std::string, Attribute, std::less<>>;

struct TIDEPOOL_EXPORT Node
{
    /// The operator type, such as "Conv". Outside the default ONNX domain it is "domain.Name".
    std::string operation;
    /// Value names. An omitted optional input or output has an empty name.
    std::vector<std::string> inputs;
    std::vector<std::string> outputs;
    Attributes               attributes{};
    /// Used in error messages and profiles. If empty, the name of the first output is used.
    std::string name{};
};

/// One axis of an input or an output.
struct TIDEPOOL_EXPORT Dimension
{
    Dimension(std::int64_t fixed) : extent(fixed) {}
    /// A dynamic axis. The name is informational: axes with the same name need not be equal.
    Dimension(std::string label = "?") : name(std::move(label)) {}
    template <std::size_t Size>
    Dimension(const char (&label)[Size]) : name(label)
    {
    }

    std::optional<std::int64_t> extent;
    std::string                 name;
};

/// The name, type and shape of a graph input or output. Inputs are checked against it; for outputs the type
/// and shape are informational.
struct TIDEPOOL_EXPORT ValueInfo
{
    std::string name;
    DataType    type = DataType::UNKNOWN;
    /// std::nullopt if the rank is unknown.
    std::optional<std::vector<Dimension>> shape{};
};

/// Formats the type and shape as, for example, "float32 [batch, 3, 224, 224]".
TIDEPOOL_EXPORT std::string to_string(const ValueInfo &declaration);

struct TIDEPOOL_EXPORT Constant
{
    std::string name;
    Array       array;
};

/// State that persists across the runs of a session. Nodes read it as `name`, which holds `initial` in the
/// first run, and afterwards the previous run's value of `next`. Its shape may change.
struct TIDEPOOL_EXPORT StateVariable
{
    std::string name;
    Array       initial;
    std::string next;
};

/// The descriptive fields of a model file. They do not affect execution.
struct TIDEPOOL_EXPORT ModelMetadata
{
    std::string  producer_name;
    std::string  domain;
    std::int64_t version = 0;
    std::string  description;
    std::string  graph_name;
    std::string  graph_description;
    /// The exporter's key-value pairs, such as class labels.
    std::map<std::string, std::string> properties;
};

struct TIDEPOOL_EXPORT Graph
{
    // These append to the lists below, and return the name of the value that they add.
    std::string add_input(std::string name, DataType type, std::vector<Dimension> shape);
    std::string add_constant(std::string name, Array array);
    std::string add_persistent(std::string name, Array initial, std::string next);
    /// Adds a single-output node. If `output` is empty, a unique name is generated.
    std::string add_node(std::string operation, std::vector<std::string> node_inputs,
                         Attributes attributes = {}, std::string output = {});
    void        add_output(std::string name);

    /// Returns one message per operator, attribute or type that Model would reject, with the affected nodes
    /// or values. That includes an operator applied to an unsupported type, unless no output depends on the
    /// node. Throws, as Model does, if the graph is malformed.
    std::vector<std::string> unsupported() const;

    std::vector<ValueInfo>     inputs;
    std::vector<ValueInfo>     outputs;
    std::vector<Constant>      constants;
    std::vector<StateVariable> persistents;
    /// Need not be topologically sorted.
    std::vector<Node> nodes;
    /// The ONNX opset of the nodes.
    std::int64_t  opset = latest_opset;
    ModelMetadata metadata{};
};

struct TIDEPOOL_EXPORT OperatorSupport
{
    std::string name;
    /// The oldest supported opset.
    int since = 0;
    /// The unsupported parts of the ONNX specification, if any.
    std::string limits;
};

/// Returns the supported operators in alphabetical order.
TIDEPOOL_EXPORT std::vector<OperatorSupport> supported_operators();
} // namespace arm_compute::graph
