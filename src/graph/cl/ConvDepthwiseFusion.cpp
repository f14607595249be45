// At batch size 1 a depthwise convolution costs mostly its launch, which it can share with the preceding
// convolution.
#include "src/core/operators/FusedConvDepthwise.h"
#include "src/graph/compile/Compile.h"

namespace arm_compute::graph
{
namespace
{
bool is_fusable_convolution(const IrNode &node)
{
    const auto *convolution = node.as<ops::Convolution>();
    return convolution != nullptr && !node.runs_at_reshape && convolution->groups == 1 &&
           convolution->layout == DataLayout::NHWC && node.inputs[ops::residual_input] == no_value &&
           node.outputs.front() != no_value;
}

bool is_fusable_depthwise(const IrNode &node, const IrNode &first)
{
    const auto *depthwise = node.as<ops::DepthwiseConvolution>();
    return depthwise != nullptr && depthwise->multiplier == 1 && depthwise->layout == DataLayout::NHWC &&
           node.inputs[ops::image_input] == first.outputs.front() &&
           node.operation.get_float_type() == first.operation.get_float_type();
}

IrNode make_conv_depthwise_node(std::span<const IrNode> members)
{
    const IrNode   &first  = members.front();
    const IrNode   &second = members.back();
    const Operation pair =
        ops::FusedConvDepthwise{*first.as<ops::Convolution>(), *second.as<ops::DepthwiseConvolution>()};
    IrNode node(first.name, join_text(members, " > ", &IrNode::op_type),
                pair.with_float_type(first.operation.get_float_type()),
                {first.inputs[ops::image_input], first.inputs[ops::weights_input],
                 first.inputs[ops::biases_input], second.inputs[ops::weights_input],
                 second.inputs[ops::biases_input]},
                second.outputs);
    node.fallback.assign(members.begin(), members.end());
    return node;
}
} // namespace

void fuse_conv_depthwise(CompiledModel &model)
{
    const std::vector<std::size_t> uses      = model.ir.count_uses();
    const auto                     fuse_pair = [&](std::span<const IrNode> nodes)
    {
        const bool is_pair = nodes.size() > 1 && is_fusable_convolution(nodes[0]) &&
                             uses[nodes[0].outputs.front()] == 1 &&
                             is_fusable_depthwise(nodes[1], nodes[0]) &&
                             gpu::supports_conv_depthwise(gpu::as_cl_context(*model.backend),
                                                          nodes[0].operation.get_float_type());
        return is_pair ? std::optional(make_conv_depthwise_node(nodes.first(2))) : std::nullopt;
    };
    fuse_sequences(model, fuse_pair);
}
} // namespace arm_compute::graph
