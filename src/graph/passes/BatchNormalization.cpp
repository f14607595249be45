#include "src/graph/passes/Passes.h"

#include "src/core/operators/Convolution.h"
#include "src/core/operators/Deconvolution.h"
#include "src/core/operators/Normalization.h"
#include "src/graph/passes/ConstantEvaluator.h"
#include "src/graph/passes/Pattern.h"

namespace arm_compute::graph
{
using namespace pattern;

namespace
{
/// Converts between the weights of a deconvolution and weights with the output channels first.
void swap_channel_axes(ConstantTensor &weights)
{
    weights.desc = permuted(weights.desc, {1, 0, 2, 3});
}

bool fold_into_convolution(const Match &match)
{
    IrGraph      &ir            = match.get_ir();
    const IrNode &normalization = *match.nodes.front();
    const IrNode &convolution   = *match.nodes.back();
    const bool    is_transposed = convolution.operation.is<ops::Deconvolution>();

    const IrValue  original = ir.values[convolution.inputs[ops::weights_input]];
    ConstantTensor weights  = original.constant.value_or(ConstantTensor());
    if (weights.desc.rank() != 4)
    {
        return false;
    }
    if (is_transposed)
    {
        swap_channel_axes(weights);
    }

    std::vector<ValueId> inputs = normalization.inputs;
    inputs.front()              = ir.add_constant(original.name, weights);
    inputs.push_back(convolution.inputs[ops::biases_input]);
    const IrNode folding(normalization.name, normalization.op_type,
                         ops::FuseBatchNormalization{normalization.as<ops::BatchNormalization>()->epsilon},
                         inputs, {ir.add_value(original.name), ir.add_value(original.name + " bias")});

    // The new weights replace the old ones, so they need no budget.
    if (Budget budget{INFINITY, INFINITY}; !evaluate(folding, ir, budget))
    {
        return false;
    }
    if (std::optional<ConstantTensor> &folded = ir.values[folding.outputs[0]].constant;
        folded && is_transposed)
    {
        swap_channel_axes(*folded);
    }
    return match.fuse(convolution.operation,
                      {convolution.inputs[ops::image_input], folding.outputs[0], folding.outputs[1]});
}
} // namespace

void fold_batch_normalizations(IrGraph &ir)
{
    const std::vector inputs{any_value(), any_constant().used_once()};
    const Pattern convolution = either(op<ops::Convolution>(inputs),
                                       op<ops::Deconvolution>(inputs, [](const ops::Deconvolution &attributes)
                                                              { return attributes.groups == 1; }));
    rewrite(ir, op<ops::BatchNormalization>({convolution.used_once()}), fold_into_convolution);
}
} // namespace arm_compute::graph
