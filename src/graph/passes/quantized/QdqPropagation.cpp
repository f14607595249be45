// A node that only moves elements can move the integers instead, so Dequantize goes after it. That brings
// each Dequantize next to the arithmetic that reads it, and keeps quantized tables and weights in 8 bits.
#include "src/core/operators/Layout.h"
#include "src/core/operators/Reshaping.h"
#include "src/graph/passes/ConstantEvaluator.h"
#include "src/graph/passes/Passes.h"
#include "src/graph/passes/quantized/QdqParams.h"

#include <cmath>
#include <unordered_map>

namespace arm_compute::graph
{
namespace
{
/// The axis of the per-channel scales in the node's output. It is tracked only through the views that
/// lowering applies to weights.
std::optional<int> find_output_axis(const IrNode &node, const QdqParams &source, const IrGraph &ir)
{
    if (source.is_uniform())
    {
        return source.axis;
    }
    if (const auto *permute = node.as<ops::Permute>(); permute != nullptr && !permute->order.empty())
    {
        const Index axis = source.axis + (source.axis < 0 ? permute->order.size() : 0);
        return permute->order.contains(axis)
                   ? std::optional<int>(std::ranges::find(permute->order, axis) - permute->order.begin())
                   : std::nullopt;
    }
    const bool adds_height_axis =
        node.operation.is<ops::Unsqueeze>() && ir.get_integer_list(node.inputs[1]) == Dims{height_axis};
    return adds_height_axis && source.axis == 0 ? std::optional(0) : std::nullopt;
}
} // namespace

void sink_dequantizations(IrGraph &ir)
{
    std::unordered_map<ValueId, QdqParams> sources;
    for (IrNode &node : std::exchange(ir.nodes, {}))
    {
        const auto source = node.inputs.empty() ? sources.end() : sources.find(node.inputs.front());
        if (source != sources.end() && node.operation.is<ops::ShapeOf>())
        {
            node.inputs.front() = source->second.integers;
        }
        else if (const std::optional<int> axis =
                     source != sources.end() && node.operation->get_traits().moves_elements_only
                         ? find_output_axis(node, source->second, ir)
                         : std::nullopt)
        {
            const ValueId moved = ir.add_value(ir.values[node.outputs.front()].name, source->second.type);
            IrNode dequantization(node.name, "DequantizeLinear", ops::Dequantize{*axis},
                                  {moved, source->second.scales_value, source->second.zero_points_value},
                                  node.outputs);
            node.inputs.front()  = source->second.integers;
            node.outputs.front() = moved;
            // Only a view of weights is folded now, because it is no larger than they are.
            if (Budget budget{INFINITY, INFINITY};
                !node.operation.is<ops::Permute, ops::Unsqueeze>() || !evaluate(node, ir, budget))
            {
                ir.nodes.push_back(std::move(node));
            }
            node = std::move(dequantization);
        }
        if (std::optional<QdqParams> found =
                node.operation.is<ops::Dequantize>() ? QdqParams::find(node, ir) : std::nullopt)
        {
            sources.emplace(node.outputs.front(), std::move(*found));
        }
        ir.nodes.push_back(std::move(node));
    }
}
} // namespace arm_compute::graph
