// Finds the sequences of nodes that can run depth-first. A sequence may end wherever its last value is the
// only one that later nodes need. It ends after a reduction of the channel count, because that value is the
// cheapest to store whole.
#include "src/core/operators/DepthFirstGroup.h"
#include "src/graph/compile/Compile.h"
#include "src/graph/compile/ShapeEstimate.h"

namespace arm_compute::graph
{
namespace
{
/// For all convolutions of a group. With more weights, it would gain only on images of many megabytes.
constexpr Index max_weight_elements = 160 << 10;
/// Row tiles accumulate in float, while a separate pooling node may accumulate a large window in double.
constexpr Index max_pooling_taps = 49;

bool supports_row_tiles(const ops::Activation & /*op*/)
{
    return true;
}

bool supports_row_tiles(const ops::Arithmetic &op)
{
    return cpu::supports_row_tiles(op);
}

bool supports_row_tiles(const ops::Pooling &op)
{
    return op.layout == DataLayout::NHWC && op.indices == ops::Pooling::Indices::None && op.kernel &&
           op.kernel->height <= max_pooling_taps / std::max<Index>(op.kernel->width, 1);
}

bool supports_row_tiles(const auto &convolution)
{
    return convolution.layout == DataLayout::NHWC;
}

class GroupBuilder
{
public:
    GroupBuilder(const IrGraph &ir, const std::vector<std::size_t> &uses, const ShapeEstimate &estimate)
        : _ir(ir), _uses(uses), _estimate(estimate)
    {
    }

    /// Returns false if `node` cannot be the next stage.
    bool append(const IrNode &node)
    {
        const std::optional<ops::DepthFirstGroup::StageOp> op =
            node.operation.as_one_of<ops::DepthFirstGroup::StageOp>();
        const ConstantTensor *const weights = node.as<ops::Convolution>() != nullptr
                                                  ? _ir.find_constant(node.inputs[ops::weights_input])
                                                  : nullptr;
        if (node.runs_at_reshape || !op ||
            !std::visit([](const auto &kind) { return supports_row_tiles(kind); }, *op) ||
            node.outputs.front() == no_value || _results.size() == ops::DepthFirstGroup::max_stage_count ||
            (node.as<ops::Convolution>() != nullptr && (weights == nullptr || weights->desc.rank() != 4)))
        {
            return false;
        }
        const Dims kernel       = weights != nullptr ? weights->desc.shape : Dims{0, 0, 0, 0};
        const bool is_pointwise = kernel[height_axis] * kernel[width_axis] == 1;
        _weight_count += kernel.product();
        if (_weight_count > max_weight_elements || (is_pointwise && _ends_pointwise) ||
            !try_add_stage(*op, node))
        {
            return false;
        }
        _ends_pointwise   = is_pointwise;
        _reduces_channels = is_pointwise && kernel[0] < kernel[1];
        _has_window       = _has_window || !node.operation.is<ops::Activation, ops::Arithmetic>();
        return true;
    }

    bool reduces_channels() const { return _reduces_channels; }

    /// Whether the stages so far form a valid group.
    bool can_end() const
    {
        return _has_window && _results.size() > 1 && _external_use_count == _uses[_results.back()] &&
               _external_use_count > 0;
    }

    /// `nodes` start with the stages.
    IrNode make_node(std::span<const IrNode> nodes) const
    {
        const std::span members = nodes.first(_results.size());
        IrNode group(members.front().name, join_text(members, " > ", &IrNode::op_type), _group, _inputs,
                     {_results.back()});
        group.fallback.assign(members.begin(), members.end());
        return group;
    }

private:
    bool try_add_stage(const ops::DepthFirstGroup::StageOp &op, const IrNode &node)
    {
        ops::DepthFirstGroup::Stage stage{op};
        std::vector<ValueId>        inputs        = node.inputs;
        const auto                  image_indices = ops::DepthFirstGroup::get_image_inputs(op);
        for (std::size_t input = 0; input < image_indices.size(); ++input)
        {
            const auto source = image_indices[input]
                                    ? std::ranges::find(_results, inputs[*image_indices[input]])
                                    : _results.end();
            if (source != _results.end())
            {
                // A value that is broadcast, such as the gate of a squeeze-and-excite block, is needed whole.
                if (node.as<ops::Arithmetic>() != nullptr &&
                    _estimate.operands[node.outputs.front()].is_present() &&
                    _estimate.operands[*source].shape != _estimate.operands[node.outputs.front()].shape)
                {
                    return false;
                }
                stage.sources[input]          = source - _results.begin();
                inputs[*image_indices[input]] = no_value;
                --_external_use_count;
            }
        }
        const bool is_connected =
            _results.empty() || std::ranges::min(stage.sources) != ops::DepthFirstGroup::external_source;
        if (!is_connected || _uses[node.outputs.front()] == 0 ||
            std::ranges::find_first_of(inputs, _results) != inputs.end())
        {
            return false;
        }
        _group.stages.push_back(stage);
        _inputs.insert(_inputs.end(), inputs.begin(), inputs.end());
        _results.push_back(node.outputs.front());
        _external_use_count += _uses[_results.back()];
        return true;
    }

    const IrGraph                  &_ir;
    const std::vector<std::size_t> &_uses;
    const ShapeEstimate            &_estimate;

    ops::DepthFirstGroup _group;
    std::vector<ValueId> _inputs;
    std::vector<ValueId> _results;
    /// The number of uses of the stages' outputs by other nodes.
    std::size_t _external_use_count = 0;
    Index       _weight_count       = 0;
    bool        _ends_pointwise     = false;
    bool        _reduces_channels   = false;
    bool        _has_window         = false;
};

/// The longest group that starts with the first of `nodes`, if there is one.
std::optional<IrNode> find_longest_group(std::span<const IrNode> nodes, GroupBuilder builder)
{
    std::optional<GroupBuilder> longest;
    for (std::size_t count = 0; count < nodes.size() && builder.append(nodes[count]); ++count)
    {
        if (builder.can_end())
        {
            longest.emplace(builder);
            if (builder.reduces_channels())
            {
                break;
            }
        }
    }
    return longest ? std::optional(longest->make_node(nodes)) : std::nullopt;
}
} // namespace

void fuse_depth_first_groups(CompiledModel &model)
{
    const std::vector<std::size_t> uses = model.ir.count_uses();
    const ShapeEstimate            estimate(model);
    fuse_sequences(model, [&](std::span<const IrNode> nodes)
                   { return find_longest_group(nodes, {model.ir, uses, estimate}); });
}
} // namespace arm_compute::graph
