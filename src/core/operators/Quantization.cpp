#include "src/core/operators/Quantization.h"

#include "src/core/operators/Parameters.h"

#include <cmath>

namespace arm_compute::ops
{
namespace
{
using enum DataType;

Status check_along_axis(const NamedOperand &parameter, const TensorDesc &input, int axis)
{
    if (parameter.operand == nullptr || parameter.operand->element_count() == 1)
    {
        return {};
    }
    TIDEPOOL_TRY(check_rank(parameter, 0, 1));
    TIDEPOOL_ASSIGN_OR_RETURN(const int resolved_axis, resolve_axis(axis, input.rank()));
    return check_vectors({parameter}, input.shape[resolved_axis], "channels");
}

Result<Dims> infer_conversion_shape(const TensorDesc &input, const TensorDesc &scale,
                                    const TensorDesc *zero_point, int axis)
{
    TIDEPOOL_TRY(check_along_axis({"the scales", &scale}, input, axis));
    TIDEPOOL_TRY(check_along_axis({"the zero points", zero_point}, input, axis));
    return input.shape;
}
} // namespace

IntegerRange IntegerRange::within(DataType type) const
{
    const IntegerRange range = type == U8    ? IntegerRange{0, UINT8_MAX}
                               : type == S8  ? IntegerRange{INT8_MIN, INT8_MAX}
                               : type == S16 ? IntegerRange{INT16_MIN, INT16_MAX}
                                             : IntegerRange();
    return {std::clamp(min, range.min, range.max), std::clamp(max, range.min, range.max)};
}

TensorDesc broadcast_along_axis(const TensorDesc &parameter, const TensorDesc &input, int axis)
{
    if (!parameter.is_present() || parameter.element_count() == 1)
    {
        return {parameter.type};
    }
    TensorDesc result{parameter.type, Dims::filled(input.rank(), 1), Dims::filled(input.rank(), 0)};
    result.shape[axis]   = parameter.shape[0];
    result.strides[axis] = parameter.strides[0];
    return result;
}

Result<DataType> Quantize::infer_types(const TensorDesc &input, const TensorDesc &scale,
                                       const TensorDesc *zero_point) const
{
    const TensorDesc output{type == UNKNOWN && zero_point != nullptr ? zero_point->type : type};
    TIDEPOOL_TRY(check_types({{"input", &input}, {"the scales", &scale}}, {F32}));
    TIDEPOOL_TRY(check_types({{"output", &output}, {"the zero points", zero_point}}, {U8, S8, S32}));
    return output.type;
}

Result<Dims> Quantize::infer_shapes(const TensorDesc &input, const TensorDesc &scale,
                                    const TensorDesc *zero_point) const
{
    return infer_conversion_shape(input, scale, zero_point, axis);
}

Result<DataType> Dequantize::infer_types(const TensorDesc &input, const TensorDesc &scale,
                                         const TensorDesc *zero_point) const
{
    TIDEPOOL_TRY(check_types({{"input", &input}, {"the zero points", zero_point}}, {U8, S8, S32}));
    TIDEPOOL_TRY(check_types({{"the scales", &scale}}, {F32}));
    return F32;
}

Result<Dims> Dequantize::infer_shapes(const TensorDesc &input, const TensorDesc &scale,
                                      const TensorDesc *zero_point) const
{
    return infer_conversion_shape(input, scale, zero_point, axis);
}

Result<std::array<DataType, 3>> DynamicQuantize::infer_types(const TensorDesc &input) const
{
    TIDEPOOL_TRY(check_types({{"input", &input}}, {F32}));
    return std::array{U8, F32, U8};
}

Result<std::array<Dims, 3>> DynamicQuantize::infer_shapes(const TensorDesc &input) const
{
    return std::array{input.shape, Dims{}, Dims{}};
}

Result<StridedView> CheckedScales::select(const TensorDesc &scales, const TensorDesc &values) const
{
    TIDEPOOL_TRY(add_error_context("the quantization", check_scales(values, is_single)));
    return StridedView{scales, scales.shape};
}

Status check_scales(std::span<const float> scales)
{
    const auto invalid =
        std::ranges::find_if_not(scales, [](float scale) { return scale > 0 && std::isfinite(scale); });
    return invalid == scales.end()
               ? Status()
               : make_error("has a scale of {}{}, but a scale must be positive and finite", *invalid,
                            scales.size() > 1 ? format_text(" for channel {}", invalid - scales.begin())
                                              : "");
}

Status check_scales(const TensorDesc &scales, bool is_single)
{
    TIDEPOOL_RETURN_ERROR_IF(is_single && scales.element_count() != 1, "has {} scales but must have 1",
                             scales.element_count());

    const auto count = static_cast<std::size_t>(scales.element_count());
    if (scales.type == F16)
    {
        const auto *const fp16_scales = static_cast<const half *>(scales.values);
        return check_scales(std::vector<float>(fp16_scales, fp16_scales + count));
    }
    return scales.type == F32 ? check_scales({static_cast<const float *>(scales.values), count})
                              : make_error("has scales that are not floats");
}

Result<DataType> OutputStage::infer_types(const TensorDesc &input, const TensorDesc *bias,
                                          const TensorDesc &multipliers, const TensorDesc &shifts) const
{
    const TensorDesc output{type};
    TIDEPOOL_TRY(check_types(
        {{"input", &input}, {"bias", bias}, {"the multipliers", &multipliers}, {"the shifts", &shifts}},
        {S32}));
    TIDEPOOL_TRY(check_types({{"output", &output}}, {U8, S8, S32}));
    return type;
}

Result<Dims> OutputStage::infer_shapes(const TensorDesc &input, const TensorDesc *bias,
                                       const TensorDesc &multipliers, const TensorDesc &shifts) const
{
    TIDEPOOL_TRY(check_rank({"the input", &input}, 1));
    TIDEPOOL_TRY(check_vectors({{"bias", bias}}, input.shape[-1], "columns"));
    TIDEPOOL_TRY(check_along_axis({"the multipliers", &multipliers}, input, -1));
    TIDEPOOL_TRY(check_along_axis({"the shifts", &shifts}, input, -1));
    return input.shape;
}
} // namespace arm_compute::ops
