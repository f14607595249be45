#include "src/core/operators/QuantizedGemm.h"
#include "src/graph/passes/Passes.h"

namespace arm_compute::graph
{
void choose_depthwise_convolutions(IrGraph &ir)
{
    for (IrNode &node : ir.nodes)
    {
        const auto *quantized   = node.as<ops::QuantizedGemm<ops::Convolution>>();
        const auto *convolution = quantized != nullptr ? &quantized->float_op : node.as<ops::Convolution>();
        const ConstantTensor *weights =
            convolution != nullptr ? ir.find_constant(node.inputs[ops::weights_input]) : nullptr;
        if (weights == nullptr || weights->desc.rank() != 4 || weights->desc.shape[1] != 1 ||
            convolution->groups < 2 || weights->desc.shape[0] % convolution->groups != 0)
        {
            continue;
        }
        const ops::DepthwiseConvolution depthwise{convolution->window,
                                                  weights->desc.shape[0] / convolution->groups,
                                                  convolution->activation, convolution->layout};
        const ValueId                   depthwise_weights =
            ir.add_constant(ir.values[node.inputs[ops::weights_input]].name,
                            ConstantTensor(permuted(weights->desc, {0, 2, 3}), weights->data));
        node.inputs[ops::weights_input] = depthwise_weights;
        node.operation =
            quantized != nullptr
                ? Operation(ops::QuantizedGemm<ops::DepthwiseConvolution>{
                      depthwise, quantized->type, quantized->bounds, quantized->changes_quantization})
                : depthwise;
        node.inputs.resize(node.operation->get_arity().inputs);
    }
}
} // namespace arm_compute::graph
