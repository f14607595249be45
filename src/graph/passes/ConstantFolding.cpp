#include "src/core/operators/Quantization.h"
#include "src/executor/TensorLimits.h"
#include "src/graph/passes/ConstantEvaluator.h"
#include "src/graph/passes/Passes.h"

namespace arm_compute::graph
{
namespace
{
// Folding may use a few times the memory of the weights, and about a second beyond the time that they
// justify. Anything more expensive is left to run time, so a small file cannot demand a large model or a long
// load.
constexpr Budget budget_per_weight_byte{8, 1000};
constexpr Budget base_budget{64 << 20, 1e9};

void fold_nodes(IrGraph &ir, bool folds_dequantize)
{
    Budget budget = base_budget;
    for (const IrValue &value : ir.values)
    {
        const double bytes = value.constant ? static_cast<double>(get_size_bytes(value.constant->desc)) : 0;
        budget.bytes += budget_per_weight_byte.bytes * bytes;
        budget.operations += budget_per_weight_byte.operations * bytes;
    }

    std::vector<std::size_t> uses = ir.count_uses(true);
    for (IrNode &node : ir.nodes)
    {
        if ((!folds_dequantize && node.operation.is<ops::Dequantize>()) || !evaluate(node, ir, budget))
        {
            continue;
        }
        node.outputs.clear();
        for (const ValueId input : filter_present(node.inputs))
        {
            if (--uses[input] == 0)
            {
                ir.values[input].constant.reset();
            }
        }
    }
    std::erase_if(ir.nodes, [](const IrNode &node) { return node.outputs.empty(); });
}
} // namespace

void fold_dequantized_constants(IrGraph &ir)
{
    // Folding again what had run out of budget would double that.
    if (std::ranges::any_of(ir.nodes,
                            [](const IrNode &node) { return node.operation.is<ops::Dequantize>(); }))
    {
        fold_nodes(ir, true);
    }
}

void fold_constants(IrGraph &ir)
{
    fold_nodes(ir, false);
}
} // namespace arm_compute::graph
