#include "src/dynamic_fusion/CompiledSketch.h"

#include "src/graph/TopologicalSort.h"
#include "src/graph/compile/Compile.h"
#include "src/graph/passes/Passes.h"

#include <map>
#include <set>

namespace arm_compute::experimental::dynamic_fusion
{
namespace
{
using TensorId = Sketch::TensorId;

/// A view of a tensor under another axis mapping. Each mapping lists the tensor's dimension for each axis.
struct RemapAxes
{
    Dims input_dimensions;
    Dims output_dimensions;

    Result<StridedView> select(const TensorDesc &input) const
    {
        TensorDesc view{input.type};
        for (const Index dimension : output_dimensions)
        {
            const Index axis = std::ranges::find(input_dimensions, dimension) - input_dimensions.begin();
            view.shape.push_back(axis < input_dimensions.size() ? input.shape[axis] : 1);
            view.strides.push_back(axis < input_dimensions.size() ? input.strides[axis] : 1);
        }
        TIDEPOOL_RETURN_ERROR_IF(view.element_count() != input.element_count(),
                                 "the tensor may have at most {} dimensions", output_dimensions.size());
        return StridedView{view, view.shape};
    }
};

/// The axis mapping of each node's result. A change of mapping would end a fused group, so the elementwise
/// nodes that are connected to each other and to an image all take that image's.
std::vector<AxisMapping> choose_mappings(const Sketch &sketch)
{
    const std::vector<Sketch::Node> &nodes     = sketch.nodes();
    graph::NodeIndices               parents   = graph::make_identity_order(nodes.size());
    const auto                       find_root = [&](std::size_t node)
    {
        while (parents[node] != node)
        {
            node = parents[node] = parents[parents[node]];
        }
        return node;
    };
    const auto is_elementwise = [&](std::size_t node)
    { return nodes[node].descriptor.kind != OpDescriptor::Kind::Other; };

    std::map<TensorId, std::size_t> producers;
    for (std::size_t node = 0; node < nodes.size(); ++node)
    {
        for (const TensorId input : nodes[node].inputs)
        {
            if (is_elementwise(node) && producers.contains(input))
            {
                parents[find_root(node)] = find_root(producers[input]);
            }
        }
        producers[nodes[node].result] = node;
    }

    std::vector<AxisMapping> shared(nodes.size(), axis_mappings::any_shape());
    for (std::size_t node = 0; node < nodes.size(); ++node)
    {
        if (nodes[node].descriptor.output_mapping.layout)
        {
            shared[find_root(node)] = nodes[node].descriptor.output_mapping;
        }
    }
    std::vector<AxisMapping> chosen;
    for (std::size_t node = 0; node < nodes.size(); ++node)
    {
        const AxisMapping &mapping = shared[find_root(node)];
        const std::size_t  rank    = sketch.tensor(nodes[node].result).info.num_dimensions();
        chosen.push_back(is_elementwise(node) && std::cmp_less_equal(rank, mapping.dimensions.size())
                             ? mapping
                             : nodes[node].descriptor.output_mapping);
    }
    return chosen;
}

class SketchLowering
{
public:
    SketchLowering(const Sketch &sketch, CompiledSketch &compiled)
        : _sketch(sketch), _compiled(compiled), _ir(compiled.model.ir)
    {
    }

    void add(const Sketch::Node &node, const AxisMapping &mapping)
    {
        const OpDescriptor  &descriptor = node.descriptor;
        std::vector<ValueId> inputs;
        inputs.reserve(node.inputs.size());
        for (std::size_t index = 0; index < node.inputs.size(); ++index)
        {
            inputs.push_back(get_value(node.inputs[index], descriptor.kind == OpDescriptor::Kind::Other
                                                               ? descriptor.inputs[index].mapping
                                                               : mapping));
        }

        // The kernel that computes a value stores it too, the first time.
        const Sketch::Tensor &tensor    = _sketch.tensor(node.result);
        const bool            is_store  = descriptor.kind == OpDescriptor::Kind::Store;
        const bool            is_direct = is_store && _unstored.erase(inputs.front()) > 0;
        const IoValue         result{tensor, mapping,
                                     is_direct ? inputs.front() : _ir.add_value({}, tensor.info.data_type())};
        _ir.values[result.value].name = tensor.name;
        if (!is_direct)
        {
            const DataType input_type = _sketch.tensor(node.inputs.front()).info.data_type();
            _ir.nodes.emplace_back(tensor.name, descriptor.name,
                                   descriptor.operation.with_float_type(input_type), inputs,
                                   std::vector{result.value});
        }
        _known[node.result].push_back(result);
        if (is_store || (tensor.is_named && !tensor.is_read))
        {
            _ir.outputs.push_back(result.value);
            _compiled.outputs.push_back(result);
        }
        else
        {
            _unstored.insert(result.value);
            _compiled.results.push_back(result);
        }
    }

private:
    ValueId get_value(TensorId id, const AxisMapping &mapping)
    {
        if (id == ITensorInfo::invalid_tensor_id)
        {
            return no_value;
        }
        std::vector<IoValue> &known = _known[id];
        const auto same = std::ranges::find_if(known, [&](const IoValue &other)
                                               { return other.mapping.dimensions == mapping.dimensions; });
        if (same != known.end())
        {
            return same->value;
        }
        const Sketch::Tensor &tensor = _sketch.tensor(id);
        const std::string     name   = tensor.is_computed ? "a view of " + tensor.name : tensor.name;
        const IoValue         added{tensor, mapping, _ir.add_value(name, tensor.info.data_type())};
        if (tensor.is_computed)
        {
            _ir.nodes.emplace_back(name, "View",
                                   RemapAxes{known.front().mapping.dimensions, mapping.dimensions},
                                   std::vector{known.front().value}, std::vector{added.value});
        }
        else
        {
            declare_input(added);
        }
        return known.emplace_back(added).value;
    }

    void declare_input(const IoValue &input)
    {
        const TensorInfo             &info = input.tensor.info;
        std::vector<graph::Dimension> shape;
        for (const Index dimension : input.mapping.dimensions)
        {
            const auto extent = static_cast<Index>(info.dimension(dimension));
            shape.push_back(extent > 0 ? graph::Dimension(extent) : graph::Dimension());
        }
        _compiled.model.inputs.push_back({input.tensor.name, info.data_type(), shape});
        _compiled.inputs.push_back(input);
        _ir.inputs.push_back(input.value);
    }

    const Sketch   &_sketch;
    CompiledSketch &_compiled;
    IrGraph        &_ir;
    /// Each tensor under the mappings that have been needed. A result's own is the first.
    std::map<TensorId, std::vector<IoValue>> _known;
    /// The results that are not outputs.
    std::set<ValueId> _unstored;
};

/// Finalizing a model renumbers its values.
void update_value_ids(std::vector<IoValue> &io_values, const IrGraph &ir)
{
    std::map<std::string_view, ValueId> by_name;
    for (ValueId value = 0; value < ir.values.size(); ++value)
    {
        by_name[ir.values[value].name] = value;
    }
    for (IoValue &io_value : io_values)
    {
        const auto found = by_name.find(io_value.tensor.name);
        io_value.value   = found != by_name.end() ? found->second : no_value;
    }
}
} // namespace

CompiledSketch::CompiledSketch(const Sketch &sketch, std::shared_ptr<const Backend> device)
    : model(std::move(device), {})
{
    SketchLowering                 lowering(sketch, *this);
    const std::vector<AxisMapping> chosen = choose_mappings(sketch);
    for (std::size_t node = 0; node < chosen.size(); ++node)
    {
        lowering.add(sketch.nodes()[node], chosen[node]);
    }
    TIDEPOOL_THROW_IF(outputs.empty(), "the sketch has no output; store a result with GpuOutput");
    graph::remove_dead_nodes(model.ir);
    graph::finalize(model);

    for (std::size_t input = 0; input < inputs.size(); ++input)
    {
        inputs[input].value = model.ir.inputs[input];
    }
    update_value_ids(outputs, model.ir);
    update_value_ids(results, model.ir);
}
} // namespace arm_compute::experimental::dynamic_fusion
