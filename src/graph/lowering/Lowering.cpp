#include "src/graph/lowering/Lowering.h"

#include "src/core/ErrorFormat.h"
#include "src/executor/TensorLimits.h"
#include "src/executor/TypeInference.h"
#include "src/graph/ModelFile.h"
#include "src/graph/lowering/NodeOrder.h"
#include "src/graph/lowering/OperatorTable.h"

#include <set>
#include <unordered_map>

namespace arm_compute::graph
{
namespace
{
/// The reasons why a graph is not supported, each with the nodes or values that it concerns.
class UnsupportedReport
{
public:
    void add(const std::string &reason, const char *kind, const std::string &name)
    {
        _names[{reason, kind}].push_back(name);
    }

    std::vector<std::string> format_lines() const
    {
        constexpr std::size_t    max_name_count = 5;
        std::vector<std::string> lines;
        for (const auto &[key, names] : _names)
        {
            const auto &[reason, kind]    = key;
            const std::string shown_names = join_text(names | std::views::take(max_name_count), ", ", quote);
            const std::string remainder   = names.size() > max_name_count
                                                ? format_text(" and {} more", names.size() - max_name_count)
                                                : "";
            lines.push_back(format_text("{} ({} {})", reason, names.size() > 1 ? kind + "s" : kind,
                                        shown_names + remainder));
        }
        return lines;
    }

private:
    std::map<std::pair<std::string, std::string>, std::vector<std::string>> _names;
};

class Lowering
{
public:
    explicit Lowering(const Graph &graph) : _graph(graph) {}

    Lowered run() &&
    {
        define_sources();
        for (const Node &node : _graph.nodes)
        {
            for (const std::string &name : node.outputs)
            {
                if (!name.empty())
                {
                    define(name);
                }
            }
        }
        for (const Node *node : sort_nodes(_graph.nodes))
        {
            lower_node(*node);
        }
        list_outputs();
        report_type_errors();

        std::vector<std::string> lines = _unsupported.format_lines();
        if (_graph.opset < 1 || _graph.opset > latest_opset)
        {
            lines.insert(lines.begin(), format_text("opset {} is not supported; the latest is {}",
                                                    _graph.opset, latest_opset));
        }
        return {std::move(_ir), std::move(lines)};
    }

private:
    ValueId define(const std::string &name)
    {
        TIDEPOOL_THROW_IF(!_values.emplace(name, _ir.values.size()).second, "the graph defines '{}' twice",
                          name);
        return _ir.add_value(name);
    }

    /// `describe_user()` returns what needs the value, for the error message.
    ValueId find(const std::string &name, const auto &describe_user) const
    {
        const auto found = _values.find(name);
        TIDEPOOL_THROW_IF(found == _values.end(),
                          "{} needs '{}', which is no input, no constant and no node's output",
                          describe_user(), name);
        return found->second;
    }

    /// Defines an input or a constant. One of an unsupported type stays UNKNOWN, so that it is reported only
    /// once.
    ValueId define_typed(const std::string &name, DataType type, const char *kind)
    {
        const ValueId value = define(name);
        if (const Status status = check_supported(type))
        {
            _ir.values[value].type = type;
        }
        else
        {
            _unsupported.add(status.error_description(), kind, name);
        }
        return value;
    }

    /// The types of a node that no output depends on do not matter. If one is wrong, all such nodes are
    /// removed, even without the optimization that does that.
    void report_type_errors()
    {
        const auto is_untyped = [&](ValueId value) { return _ir.values[value].type == DataType::UNKNOWN; };
        const auto has_untyped_output = [&](const IrNode &node)
        { return std::ranges::any_of(filter_present(node.outputs), is_untyped); };
        if (std::ranges::any_of(_ir.nodes, has_untyped_output))
        {
            _ir.remove_dead_nodes();
        }
        for (const IrNode &node : _ir.nodes)
        {
            if (const Status status = has_untyped_output(node) ? infer_node_types(_ir, node) : Status();
                !status)
            {
                _unsupported.add(format_text("{}: {}", node.op_type, status.error_description()), "node",
                                 node.name);
            }
        }
    }

    static void require_elements(const Array &array, const std::string &name)
    {
        TIDEPOOL_THROW_IF(array.type() == DataType::UNKNOWN || (array.data() == nullptr && array.size() > 0),
                          "'{}' has no elements", name);
    }

    void define_sources()
    {
        for (const ValueInfo &input : _graph.inputs)
        {
            _ir.inputs.push_back(define_typed(input.name, input.type, "input"));
            if (input.shape)
            {
                _ir.values.back().declared_rank = static_cast<int>(input.shape->size());
            }
        }
        for (const StateVariable &persistent : _graph.persistents)
        {
            require_elements(persistent.initial, persistent.name);
            _ir.inputs.push_back(
                define_typed(persistent.name, persistent.initial.type(), "persistent value"));
        }
        for (const Constant &constant : _graph.constants)
        {
            require_elements(constant.array, constant.name);
            const ValueId value        = define_typed(constant.name, constant.array.type(), "constant");
            _ir.values[value].constant = ConstantTensor(constant.array);
        }
    }

    void lower_node(const Node &node)
    {
        const auto resolve = [&](const std::vector<std::string> &names)
        {
            std::vector<ValueId> values;
            values.reserve(names.size());
            for (const std::string &name : names)
            {
                values.push_back(name.empty() ? no_value
                                              : find(name,
                                                     [&]
                                                     {
                                                         return format_text("node '{}' ({})",
                                                                            get_node_name(node),
                                                                            node.operation);
                                                     }));
            }
            return values;
        };
        NodeReader reader(node, _graph.opset, resolve(node.inputs), resolve(node.outputs), _ir);
        try
        {
            lowering::lower_operator(reader);
        }
        catch (const std::runtime_error &error)
        {
            _unsupported.add(format_text("{}: {}", node.operation, error.what()), "node",
                             get_node_name(node));
        }
    }

    void list_outputs()
    {
        for (const ValueInfo &output : _graph.outputs)
        {
            _ir.outputs.push_back(find(output.name, [] { return "an output of the graph"; }));
        }
        for (const StateVariable &persistent : _graph.persistents)
        {
            _ir.outputs.push_back(
                find(persistent.next, [&] { return format_text("persistent value '{}'", persistent.name); }));
            const DataType next_type = _ir.values[_ir.outputs.back()].type;
            TIDEPOOL_THROW_IF(next_type != DataType::UNKNOWN && next_type != persistent.initial.type(),
                              "persistent value '{}' is {}, but '{}', which is to replace it, is {}",
                              persistent.name, type_name(persistent.initial.type()), persistent.next,
                              type_name(next_type));
        }
        TIDEPOOL_THROW_IF(_ir.outputs.empty(), "the graph has no outputs");

        std::set<ValueId> claimed_values(_ir.inputs.begin(), _ir.inputs.end());
        for (ValueId &output : _ir.outputs)
        {
            if (!claimed_values.insert(output).second)
            {
                _ir.copy_to_new_value(output);
            }
        }
    }

    const Graph                                  &_graph;
    IrGraph                                       _ir;
    std::unordered_map<std::string_view, ValueId> _values;
    UnsupportedReport                             _unsupported;
};
} // namespace

Lowered lower(const Graph &graph)
{
    return Lowering(graph).run();
}

std::vector<std::string> Graph::unsupported() const
{
    std::vector<std::string> descriptions;
    onnx::read_unchanged_files(*this, [&] { descriptions = lower(*this).unsupported; });
    return descriptions;
}
} // namespace arm_compute::graph
