#include "arm_compute/runtime/functions/GEMMLowpMatrixMultiplyCore.h"
#include "src/core/operators/QuantizedGemm.h"
#include "src/functions/Call.h"
#include "src/functions/GemmOptions.h"
#include "src/functions/quantized/QuantizedComposites.h"

namespace arm_compute::functions
{
namespace
{
using enum DataType;

/// Appends `gemm` on the function's input, weights and biases, and then on these constants.
ValueId add_gemm_node(CompositeBuilder &builder, const Operation &gemm,
                      const std::vector<std::int32_t> &input_zero_point,
                      const std::vector<std::int32_t> &weight_zero_points,
                      const std::vector<float>        &multipliers,
                      const std::vector<std::int32_t> &output_zero_point)
{
    return builder.add_node(gemm,
                            {builder.read_storage(ops::image_input), builder.read_storage(ops::weights_input),
                             builder.read_storage(ops::biases_input), builder.add_constant(input_zero_point),
                             builder.add_constant(weight_zero_points), builder.add_constant(multipliers),
                             builder.add_constant(output_zero_point)});
}

std::vector<std::int32_t> negate_offsets(const ArgumentInfo &argument_info)
{
    std::vector<std::int32_t> zero_points = argument_info.quantization.offset();
    std::ranges::transform(zero_points, zero_points.begin(),
                           [](std::uint32_t offset) { return static_cast<std::int32_t>(0 - offset); });
    return zero_points;
}

/// Integer accumulators need no scales, so a tensor may have none.
Status check_lowp_operand(const ArgumentInfo &argument_info, std::initializer_list<DataType> types,
                          Index channels, bool needs_scales)
{
    return needs_scales || !argument_info.quantization.scale().empty()
               ? argument_info.check(types, channels)
               : ops::check_types({argument_info.get_named_operand()}, types);
}

Call<CompositeOp> make_gemmlowp_call(Argument a, Argument b, Argument c, Argument output,
                                     const GEMMInfo &gemm_info)
{
    return {
        "GEMMLowpMatrixMultiplyCore",
        {},
        {make_input("a", a, matrices(gemm_info.pretranspose_A())),
         make_weights("b", b, matrices(gemm_info.pretranspose_B())).with_constness(gemm_info.b_constness()),
         make_input("c", c, vector()).optional(), make_output("output", output)},
        gemm_info.accumulate() ? make_error("an integer product cannot accumulate into its output")
                               : check_gemm_info(gemm_info),
        [float_op = make_gemm_op(gemm_info), stage = gemm_info.gemmlowp_output_stage()](
            ArgumentInfos arguments) { return build_gemmlowp(float_op, stage, arguments); }};
}
} // namespace

template <HasQuantizedGemm FloatOp>
Result<CompositeOp> build_quantized(const FloatOp &float_op, ArgumentInfos arguments)
{
    using GemmOp = ops::QuantizedGemm<FloatOp>;
    inherit_quantization(arguments, arguments.size() - 1);
    const ArgumentInfo &weights  = arguments[ops::weights_input];
    const ArgumentInfo &output   = arguments.back();
    const bool          is_float = output.operand.type == F32;

    const Result<ops::QuantParams> input_params = GemmOp::is_convolution
                                                      ? arguments.front().get_padded_quant_params()
                                                      : arguments.front().get_quant_params();
    const Result<ops::QuantParams> output_params =
        is_float ? ops::QuantParams{F32} : output.get_quant_params({QASYMM8, QASYMM8_SIGNED, F32});
    TIDEPOOL_TRY(input_params);
    TIDEPOOL_TRY(weights.check({QASYMM8, QASYMM8_SIGNED, QSYMM8, QSYMM8_PER_CHANNEL},
                               GemmOp::count_output_channels(weights.operand)));
    TIDEPOOL_TRY(GemmOp::is_convolution ? weights.check_representable_offsets() : Status());
    TIDEPOOL_TRY(output_params);

    GemmOp gemm{float_op, output_params->type};
    if (!is_float)
    {
        gemm.float_op.activation = {};
        gemm.bounds =
            ops::get_integer_clamp_range(float_op.activation, *output_params).value_or(ops::IntegerRange());
    }
    CompositeBuilder builder(arguments, CompositeBuilder::InPlace::LikeFirstNode);
    add_gemm_node(builder, gemm, {input_params->zero_point}, weights.quantization.offset(),
                  ops::compute_gemm_multipliers(input_params->scale, weights.quantization.scale(),
                                                output_params->scale),
                  {output_params->zero_point});
    append_activation(builder, is_float ? ActivationLayerInfo() : float_op.activation, *output_params);
    return builder.finish_bits(output.operand.type);
}

template Result<CompositeOp> build_quantized(const ops::Convolution &, ArgumentInfos);
template Result<CompositeOp> build_quantized(const ops::Deconvolution &, ArgumentInfos);
template Result<CompositeOp> build_quantized(const ops::DepthwiseConvolution &, ArgumentInfos);
template Result<CompositeOp> build_quantized(const ops::FullyConnected &, ArgumentInfos);
template Result<CompositeOp> build_quantized(const ops::MatMul &, ArgumentInfos);

Result<CompositeOp> build_gemmlowp(const ops::Gemm &float_op, const GEMMLowpOutputStageInfo &stage,
                                   ArgumentInfos arguments)
{
    const ArgumentInfo &a         = arguments[0];
    const ArgumentInfo &b         = arguments[1];
    ArgumentInfo       &output    = arguments.back();
    const bool          has_stage = stage.type != GEMMLowpOutputStageType::NONE;
    if (!output.operand.is_present())
    {
        output.operand.type = !has_stage                          ? S32
                              : stage.output_data_type != UNKNOWN ? stage.output_data_type
                                                                  : a.operand.type;
    }
    const bool is_float = !has_stage && output.operand.type == F32;
    TIDEPOOL_TRY(check_lowp_operand(a, {QASYMM8, QASYMM8_SIGNED, U8, S8}, 1, is_float));
    TIDEPOOL_TRY(check_lowp_operand(b, {QASYMM8, QASYMM8_SIGNED, QSYMM8, QSYMM8_PER_CHANNEL, U8, S8},
                                    b.operand.shape[-1], is_float));
    TIDEPOOL_RETURN_ERROR_IF(!has_stage && output.operand.type != S32 && !is_float,
                             "without an output stage, the output must be S32 or F32");
    TIDEPOOL_RETURN_ERROR_IF(!has_stage && !is_float && float_op.activation.enabled(),
                             "an S32 output takes no activation");

    ops::QuantizedGemm<ops::Gemm> gemm{float_op, is_float ? F32 : S32};
    gemm.float_op.activation = is_float ? float_op.activation : ActivationLayerInfo();
    CompositeBuilder builder(arguments);
    const ValueId    accumulators = add_gemm_node(
        builder, gemm, negate_offsets(a), negate_offsets(b),
        is_float ? ops::compute_gemm_multipliers(a.quantization.uniform().scale, b.quantization.scale(), 1)
                 : std::vector<float>(),
        {});
    TIDEPOOL_TRY(has_stage ? append_output_stage(builder, accumulators, no_value, stage, output) : Status());
    if (has_stage && float_op.activation.enabled())
    {
        TIDEPOOL_ASSIGN_OR_RETURN(const ops::QuantParams params, output.get_quant_params());
        builder.add_in_place_node(
            ops::make_quantized_op(ops::Activation{float_op.activation}, params, params));
    }
    return builder.finish_bits(output.operand.type);
}

template <typename Backend>
void GEMMLowpMatrixMultiplyCore<Backend>::configure(const Tensor *a, const Tensor *b, const Tensor *c,
                                                    Tensor *output, const GEMMInfo &gemm_info)
{
    configure_call<Backend>(make_gemmlowp_call(a, b, c, output, gemm_info));
}

template <typename Backend>
Status GEMMLowpMatrixMultiplyCore<Backend>::validate(const ITensorInfo *a, const ITensorInfo *b,
                                                     const ITensorInfo *c, const ITensorInfo *output,
                                                     const GEMMInfo &gemm_info)
{
    return validate_call<Backend>(make_gemmlowp_call(a, b, c, output, gemm_info));
}

TIDEPOOL_INSTANTIATE_FUNCTION(GEMMLowpMatrixMultiplyCore);
} // namespace arm_compute::functions
