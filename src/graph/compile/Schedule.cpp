// Finding the order with the lowest peak memory is NP-hard. This tries depth-first order, which finishes one
// branch before it starts the next, and keeps the original order unless that is better.
#include "src/executor/TensorLimits.h"
#include "src/graph/TopologicalSort.h"
#include "src/graph/compile/Compile.h"
#include "src/graph/compile/ShapeEstimate.h"

namespace arm_compute::graph
{
namespace
{
/// The size of each value at typical shapes, or 1 for all if the model rejects those.
std::vector<double> estimate_sizes(const CompiledModel &model)
{
    const ShapeEstimate estimate(model);
    std::vector<double> sizes(estimate.operands.size(), 1);
    if (estimate.is_complete)
    {
        std::ranges::transform(estimate.operands, sizes.begin(), get_size_bytes);
    }
    return sizes;
}

class NodeScheduler
{
public:
    NodeScheduler(const IrGraph &ir, const std::vector<double> &sizes)
        : _nodes(ir.nodes), _predecessors(_nodes.size()), _output_bytes(_nodes.size())
    {
        constexpr std::size_t    none = SIZE_MAX;
        std::vector<std::size_t> producer(sizes.size(), none);
        for (std::size_t index = 0; index < _nodes.size(); ++index)
        {
            for (const ValueId input : _nodes[index].inputs)
            {
                if (input != no_value && producer[input] != none)
                {
                    _predecessors[index].push_back(producer[input]);
                }
            }
            for (const ValueId output : filter_present(_nodes[index].outputs))
            {
                producer[output] = index;
                _output_bytes[index] += _nodes[index].runs_at_reshape ? 0 : sizes[output];
            }
        }
        for (const ValueId output : ir.outputs)
        {
            _output_bytes[producer[output]] -= sizes[output];
        }
    }

    NodeIndices make_depth_first_order()
    {
        sort_predecessors();
        NodeIndices sinks = make_identity_order(_nodes.size());
        std::erase_if(sinks, [counts = count_consumers()](std::size_t node) { return counts[node] > 0; });
        return sort_topologically(_predecessors, sinks).order;
    }

    double compute_peak_bytes(const NodeIndices &order) const
    {
        std::vector<std::size_t> consumer_counts = count_consumers();
        double                   live_bytes      = 0;
        double                   max_bytes       = 0;
        for (const std::size_t node : order)
        {
            live_bytes += _output_bytes[node];
            max_bytes = std::max(max_bytes, live_bytes);
            live_bytes -= consumer_counts[node] == 0 ? _output_bytes[node] : 0;
            for (const std::size_t source : _predecessors[node])
            {
                live_bytes -= --consumer_counts[source] == 0 ? _output_bytes[source] : 0;
            }
        }
        return max_bytes;
    }

private:
    std::vector<std::size_t> count_consumers() const
    {
        std::vector<std::size_t> consumer_counts(_nodes.size());
        for (const std::vector<std::size_t> &sources : _predecessors)
        {
            std::ranges::for_each(sources, [&](std::size_t source) { ++consumer_counts[source]; });
        }
        return consumer_counts;
    }

    /// Visits first the predecessor whose peak exceeds its output size the most. On a tree, no order that
    /// finishes each branch is better.
    void sort_predecessors()
    {
        std::vector<double> peak_bytes(_nodes.size());
        for (std::size_t node = 0; node < _nodes.size(); ++node)
        {
            std::ranges::stable_sort(_predecessors[node], std::greater(), [&](std::size_t source)
                                     { return peak_bytes[source] - _output_bytes[source]; });
            double live_bytes = 0;
            for (const std::size_t source : _predecessors[node])
            {
                peak_bytes[node] = std::max(peak_bytes[node], live_bytes + peak_bytes[source]);
                live_bytes += _output_bytes[source];
            }
            peak_bytes[node] = std::max(peak_bytes[node], live_bytes + _output_bytes[node]);
        }
    }

    const std::vector<IrNode> &_nodes;
    std::vector<NodeIndices>   _predecessors;
    /// The size of each node's outputs in the arena.
    std::vector<double> _output_bytes;
};
} // namespace

void schedule(CompiledModel &model)
{
    if (!model.optimizations.scheduling)
    {
        return;
    }
    NodeScheduler     scheduler(model.ir, estimate_sizes(model));
    const NodeIndices order = scheduler.make_depth_first_order();
    if (scheduler.compute_peak_bytes(order) < scheduler.compute_peak_bytes(make_identity_order(order.size())))
    {
        std::vector<IrNode> nodes;
        std::ranges::transform(order, std::back_inserter(nodes),
                               [&](std::size_t index) { return std::move(model.ir.nodes[index]); });
        model.ir.nodes = std::move(nodes);
        renumber_in_order(model);
    }
}
} // namespace arm_compute::graph
