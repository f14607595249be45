// Moves what follows a convolution or a matrix multiplication into its epilogue, where the results are still
// in registers: dequantization scales, then a bias, a residual and an activation.
#include "src/graph/passes/Passes.h"

#include "src/core/operators/Convolution.h"
#include "src/core/operators/MatMul.h"
#include "src/core/operators/Quantization.h"
#include "src/core/operators/QuantizedGemm.h"
#include "src/graph/passes/Pattern.h"

#include <set>

namespace arm_compute::graph
{
using namespace pattern;

namespace
{
static_assert(std::size_t{ops::biases_input} == ops::MatMul::bias_input);
static_assert(std::size_t{ops::residual_input} == ops::MatMul::matmul_residual_input);

constexpr Capture producer{0};
constexpr Capture other_operand{1};

/// Any node whose first output has `type`.
Pattern match_producer(DataType type)
{
    return node_where([](const IrNode &) { return true; })
        .where([=](const Match &match, ValueId value)
               { return value != no_value && match.get_ir().values[value].type == type; })
        .bind(producer);
}

/// Fuses the match into its producer, which gets `value` as input number `input`.
bool fuse_as_input(const Match &match, const Operation &operation, std::size_t input, ValueId value)
{
    std::vector<ValueId> inputs = match.get_node(producer)->inputs;
    return std::exchange(inputs[input], value) == no_value && value != no_value &&
           match.fuse_with_fallback(operation, inputs);
}

/// A constant with one value for each channel of an image, as a vector. Otherwise no_value.
ValueId add_channel_vector(IrGraph &ir, ValueId value)
{
    const ConstantTensor constant = *ir.find_constant(value);
    const Dims          &shape    = constant.desc.shape;
    if (shape.size() < 3 || shape.size() > 4 || shape[-3] != shape.product())
    {
        return no_value;
    }
    return ir.add_constant(ir.values[value].name,
                           ConstantTensor(permuted(constant.desc, {-3}), constant.data));
}

/// Empty unless `operation` is a `QuantizedOp`.
template <typename QuantizedOp>
std::optional<Operation> with_f32_output(const Operation &operation)
{
    if (!operation.is<QuantizedOp>())
    {
        return std::nullopt;
    }
    QuantizedOp attributes = *operation.as<QuantizedOp>();
    attributes.type        = DataType::F32;
    return attributes;
}
} // namespace

// A dynamically quantized model casts the int32 accumulators to float, and multiplies them by the scales.
void fuse_integer_scales(IrGraph &ir)
{
    std::set<ValueId> dynamic_scales;
    for (const IrNode &node : ir.nodes)
    {
        dynamic_scales.insert(node.operation.is<ops::DynamicQuantize>() ? node.outputs[1] : no_value);
    }
    const Pattern single_scale = multiply(
        any_value().where([&](const Match &, ValueId value) { return dynamic_scales.contains(value); }),
        any_value().where(
            [&](const Match &, ValueId value)
            {
                return ir.find_constant(value) != nullptr &&
                       ir.find_constant(value)->desc.element_count() == 1;
            }));

    rewrite(ir, multiply(cast_to_f32(match_producer(DataType::S32)), other_operand),
            [&](const Match &match)
            {
                // A vector of scales must lie along the output channels, which are a matrix's last axis but
                // not an image's.
                const IrNode            &node      = *match.get_node(producer);
                std::optional<Operation> operation = with_f32_output<ops::QuantizedMatMul>(node.operation);
                if (!operation && single_scale.try_match({match.rewriter}, match[other_operand],
                                                         [](const Match &) { return true; }))
                {
                    operation =
                        with_f32_output<ops::QuantizedConvolution>(node.operation)
                            .or_else([&]
                                     { return with_f32_output<ops::QuantizedDepthwise>(node.operation); });
                }
                const ConstantTensor *const weights =
                    operation ? ir.find_constant(node.inputs[ops::weights_input]) : nullptr;
                return operation && weights != nullptr && weights->desc.rank() >= 2 &&
                       fuse_as_input(match, *operation, ops::multipliers_input, match[other_operand]);
            });
}

void fuse_biases(IrGraph &ir)
{
    rewrite(ir, add(match_producer(DataType::F32), any_constant().bind(other_operand)),
            [&](const Match &match)
            {
                const Operation &operation = match.get_node(producer)->operation;
                if (const auto *const matmul = operation.as<ops::MatMul>())
                {
                    ops::MatMul with_unit_beta = *matmul;
                    with_unit_beta.beta        = 1;
                    return fuse_as_input(match, with_unit_beta, ops::biases_input, match[other_operand]);
                }
                const OpTraits traits = operation->get_traits();
                return (traits.is_convolution || traits.is_quantized_gemm) &&
                       fuse_as_input(match, operation, ops::biases_input,
                                     traits.is_convolution ? add_channel_vector(ir, match[other_operand])
                                                           : match[other_operand]);
            });
}

void fuse_residuals(IrGraph &ir)
{
    rewrite(ir, add(match_producer(DataType::F32), other_operand),
            [](const Match &match)
            {
                const Operation &operation = match.get_node(producer)->operation;
                return operation->get_traits().accepts_residual &&
                       fuse_as_input(match, operation, ops::residual_input, match[other_operand]);
            });
}

void fuse_activations(IrGraph &ir)
{
    rewrite(
        ir, op<ops::Activation>({match_producer(DataType::F32)}),
        [](const Match &match)
        {
            const IrNode              &node      = *match.get_node(producer);
            Operation                  operation = node.operation;
            ActivationLayerInfo *const fused     = operation.edit_attributes().activation;
            return fused != nullptr &&
                   !std::exchange(*fused, match.nodes.front()->as<ops::Activation>()->activation).enabled() &&
                   match.fuse(operation, node.inputs);
        });
}
} // namespace arm_compute::graph
