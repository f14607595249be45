#include "arm_compute/core/utils/DataTypeUtils.h"
#include "arm_compute/runtime/functions/DequantizationLayer.h"
#include "arm_compute/runtime/functions/GEMMLowpOutputStage.h"
#include "arm_compute/runtime/functions/QuantizationLayer.h"
#include "src/functions/Call.h"
#include "src/functions/quantized/QuantizedComposites.h"
#include "src/runtime/AxisMapping.h"

namespace arm_compute::functions
{
namespace
{
using enum DataType;

constexpr std::initializer_list<DataType> quantized_types{
    QASYMM8, QASYMM8_SIGNED, QSYMM8, QSYMM8_PER_CHANNEL, QASYMM16, QSYMM16};

int get_channel_axis(DataLayout layout)
{
    return axis_mappings::get_axis(std::size_t{layout == DataLayout::NHWC ? 0U : 2U});
}

bool has_16_bits(DataType type)
{
    return data_size_from_type(type) == 2;
}

ValueId add_dequantization(CompositeBuilder &builder, const ArgumentInfo &input, int axis)
{
    const ValueId integers = builder.read_storage(0);
    return builder.add_node(ops::Dequantize{axis},
                            {has_16_bits(input.operand.type) ? builder.convert(integers, S32) : integers,
                             builder.add_constant(input.quantization.scale()),
                             builder.add_constant(input.quantization.offset())});
}

Status check_shifts(std::span<const std::int32_t> shifts, std::int32_t min_shift)
{
    constexpr std::int32_t max_shift = 31;
    const auto             invalid = std::ranges::find_if(shifts, [&](std::int32_t shift)
                                                          { return shift < min_shift || shift > max_shift; });
    return invalid == shifts.end()
               ? Status()
               : make_error("the output stage has a shift of {} but must have one from {} to {}", *invalid,
                            min_shift, max_shift);
}

Result<CompositeOp> build_quantization(DataLayout layout, ArgumentInfos arguments)
{
    const ArgumentInfo &input  = arguments[0];
    const ArgumentInfo &output = arguments[1];
    const int           axis   = get_channel_axis(layout);
    TIDEPOOL_RETURN_ERROR_IF(
        output.needs_quantization,
        "the output needs a quantized type and its quantization; init() its allocator first");
    const bool is_float = input.operand.type == F32 || input.operand.type == F16;
    TIDEPOOL_TRY(is_float ? Status() : input.check({QASYMM8, QASYMM8_SIGNED, F16, F32}));
    TIDEPOOL_TRY(output.check(quantized_types, input.operand.shape[axis]));

    const DataType   type = output.operand.type;
    CompositeBuilder builder(arguments, CompositeBuilder::InPlace::LikeFirstNode);
    if (const Result<ops::QuantParams> params = output.get_quant_params(); params && !is_float)
    {
        builder.add_node(
            ops::make_quantized_op(ops::Activation(), builder.require(input.get_quant_params()), *params),
            {builder.read_storage(0)});
        return builder.finish_bits(type);
    }
    const ValueId values = is_float ? builder.read_values(0) : add_dequantization(builder, input, axis);
    const ValueId integers =
        builder.add_node(ops::Quantize{has_16_bits(type) ? S32 : get_storage_type(type), axis},
                         {values, builder.add_constant(output.quantization.scale()),
                          builder.add_constant(output.quantization.offset())});
    builder.convert(integers, get_storage_type(type));
    return builder.finish_bits(type);
}

Result<CompositeOp> build_dequantization(DataLayout layout, ArgumentInfos arguments)
{
    const int     axis   = get_channel_axis(layout);
    ArgumentInfo &output = arguments[1];
    output.operand.type  = output.operand.is_present() ? output.operand.type : F32;
    TIDEPOOL_TRY(arguments[0].check(quantized_types, arguments[0].operand.shape[axis]));
    TIDEPOOL_TRY(ops::check_types({{"output", &output.operand}}, {F32, F16}));

    CompositeBuilder builder(arguments);
    add_dequantization(builder, arguments[0], axis);
    return builder.finish_as(output.operand.type);
}

Result<CompositeOp> build_output_stage(const GEMMLowpOutputStageInfo &stage, ArgumentInfos arguments)
{
    ArgumentInfo &output = arguments.back();
    output.operand.type  = output.operand.is_present() ? output.operand.type : stage.output_data_type;
    CompositeBuilder builder(arguments);
    const ValueId    accumulators = builder.read_storage(0);
    TIDEPOOL_TRY(append_output_stage(builder, accumulators, builder.read_storage(1), stage, output));
    return builder.finish_bits(output.operand.type);
}

Call<CompositeOp> make_quantization_call(Argument input, Argument output)
{
    return make_composite_call("QuantizationLayer",
                               {make_input("input", input), make_output("output", output)},
                               std::bind_front(build_quantization, input.layout()));
}

Call<CompositeOp> make_dequantization_call(Argument input, Argument output)
{
    return make_composite_call("DequantizationLayer",
                               {make_input("input", input), make_output("output", output)},
                               std::bind_front(build_dequantization, input.layout()));
}

Call<CompositeOp> make_gemmlowp_output_stage_call(Argument input, Argument bias, Argument output,
                                                  const GEMMLowpOutputStageInfo &info)
{
    return make_composite_call("GEMMLowpOutputStage",
                               {make_input("input", input), make_input("bias", bias, vector()).optional(),
                                make_output("output", output)},
                               std::bind_front(build_output_stage, info));
}
} // namespace

Status append_output_stage(CompositeBuilder &builder, ValueId accumulators, ValueId bias,
                           const GEMMLowpOutputStageInfo &stage, const ArgumentInfo &output)
{
    using Method        = ops::OutputStage::Method;
    const DataType type = output.operand.type;
    TIDEPOOL_TRY(ops::check_types({{"output", &output.operand}}, {QASYMM8, QASYMM8_SIGNED, QSYMM16}));
    TIDEPOOL_RETURN_ERROR_IF(stage.type == GEMMLowpOutputStageType::NONE, "the output stage's type is NONE");
    TIDEPOOL_RETURN_ERROR_IF(stage.output_data_type != UNKNOWN && stage.output_data_type != type,
                             "the output is {} but its stage gives {}", type, stage.output_data_type);
    TIDEPOOL_RETURN_ERROR_IF(stage.gemmlowp_min_bound > stage.gemmlowp_max_bound,
                             "the output stage's min bound of {} is above its max bound of {}",
                             stage.gemmlowp_min_bound, stage.gemmlowp_max_bound);
    const Method method = stage.type == GEMMLowpOutputStageType::QUANTIZE_DOWN         ? Method::Integer
                          : stage.type == GEMMLowpOutputStageType::QUANTIZE_DOWN_FLOAT ? Method::Float
                                                                                       : Method::FixedPoint;
    TIDEPOOL_TRY(
        method == Method::Float
            ? add_error_context("the output stage", ops::check_scales({&stage.gemmlowp_real_multiplier, 1}))
            : Status());

    // Programs give a single multiplier and shift in either the scalar or the list members.
    const auto select_values = [&](const std::int32_t &scalar, std::span<const std::int32_t> list)
    {
        return stage.is_quantized_per_channel || (stage.gemmlowp_multiplier == 0 && list.size() == 1)
                   ? list
                   : std::span(&scalar, 1);
    };
    const std::span multipliers = select_values(stage.gemmlowp_multiplier, stage.gemmlowp_multipliers);
    const std::span shifts      = select_values(stage.gemmlowp_shift, stage.gemmlowp_shifts);
    TIDEPOOL_RETURN_ERROR_IF(
        multipliers.empty() || shifts.size() != multipliers.size(),
        "the output stage has {} multipliers and {} shifts, but must have one of each for each column",
        multipliers.size(), shifts.size());
    TIDEPOOL_TRY(check_shifts(shifts, method == Method::FixedPoint ? -31 : 0));

    const ops::OutputStage attributes{method,
                                      stage.gemmlowp_offset,
                                      stage.gemmlowp_real_multiplier,
                                      has_16_bits(type) ? S32 : get_storage_type(type),
                                      {stage.gemmlowp_min_bound, stage.gemmlowp_max_bound}};
    builder.convert(builder.add_node(attributes, {accumulators, bias, builder.add_constant(multipliers),
                                                  builder.add_constant(shifts)}),
                    get_storage_type(type));
    return {};
}

template <typename Backend>
void QuantizationLayer<Backend>::configure(const Tensor *input, Tensor *output)
{
    configure_call<Backend>(make_quantization_call(input, output));
}

template <typename Backend>
Status QuantizationLayer<Backend>::validate(const ITensorInfo *input, const ITensorInfo *output)
{
    return validate_call<Backend>(make_quantization_call(input, output));
}

TIDEPOOL_INSTANTIATE_FUNCTION(QuantizationLayer);

template <typename Backend>
void DequantizationLayer<Backend>::configure(const Tensor *input, Tensor *output)
{
    configure_call<Backend>(make_dequantization_call(input, output));
}

template <typename Backend>
Status DequantizationLayer<Backend>::validate(const ITensorInfo *input, const ITensorInfo *output)
{
    return validate_call<Backend>(make_dequantization_call(input, output));
}

TIDEPOOL_INSTANTIATE_FUNCTION(DequantizationLayer);

template <typename Backend>
void GEMMLowpOutputStage<Backend>::configure(const Tensor *input, const Tensor *bias, Tensor *output,
                                             const GEMMLowpOutputStageInfo &info)
{
    configure_call<Backend>(make_gemmlowp_output_stage_call(input, bias, output, info));
}

template <typename Backend>
Status GEMMLowpOutputStage<Backend>::validate(const ITensorInfo *input, const ITensorInfo *bias,
                                              const ITensorInfo *output, const GEMMLowpOutputStageInfo &info)
{
    return validate_call<Backend>(make_gemmlowp_output_stage_call(input, bias, output, info));
}

TIDEPOOL_INSTANTIATE_FUNCTION(GEMMLowpOutputStage);
} // namespace arm_compute::functions
