#include "src/functions/composite/ArgumentInfo.h"

#include "arm_compute/core/utils/DataTypeUtils.h"
#include "src/core/operators/Checks.h"

namespace arm_compute::functions
{
Status ArgumentInfo::check(std::initializer_list<DataType> types, Index channels) const
{
    TIDEPOOL_TRY(ops::check_types({get_named_operand()}, types));
    const Index scales         = std::ssize(quantization.scale());
    const Index offsets        = std::ssize(quantization.offset());
    channels                   = channels == unknown_extent ? std::max<Index>(scales, 1) : channels;
    const Index expected_count = operand.type == DataType::QSYMM8_PER_CHANNEL ? channels : 1;
    TIDEPOOL_RETURN_ERROR_IF(scales != expected_count,
                             "the quantization of {} has {} scales but must have {}{}", name, scales,
                             expected_count, expected_count > 1 ? ", one for each channel" : "");
    TIDEPOOL_RETURN_ERROR_IF(offsets > 1 && offsets != scales,
                             "the quantization of {} has {} offsets for {} scales", name, offsets, scales);
    for (const std::int32_t offset : quantization.offset())
    {
        TIDEPOOL_RETURN_ERROR_IF(
            offset < -ops::max_zero_point ||
                offset > (data_size_from_type(operand.type) == 1 ? ops::max_zero_point : UINT16_MAX),
            "the quantization of {} has an offset of {}, which is far outside the range of its type", name,
            offset);
    }
    return add_error_context("the quantization of " + name, ops::check_scales(quantization.scale()));
}

Status ArgumentInfo::check_representable_offsets() const
{
    for (const std::int32_t offset : quantization.offset())
    {
        const ops::QuantParams params{get_storage_type(operand.type), 1, offset};
        TIDEPOOL_RETURN_ERROR_IF(
            !params.has_representable_zero_point(),
            "the quantization of {} has an offset of {}, which is outside the range of {}", name, offset,
            operand.type);
    }
    return {};
}

Result<ops::QuantParams> ArgumentInfo::get_quant_params(std::initializer_list<DataType> types) const
{
    TIDEPOOL_TRY(check(types));
    return ops::QuantParams{get_storage_type(operand.type), quantization.uniform().scale,
                            quantization.uniform().offset};
}

Result<ops::QuantParams> ArgumentInfo::get_padded_quant_params() const
{
    Result<ops::QuantParams> params = get_quant_params();
    TIDEPOOL_TRY(params ? check_representable_offsets() : get_status(params));
    return params;
}

void inherit_quantization(ArgumentInfos arguments, std::size_t output)
{
    if (arguments[output].needs_quantization)
    {
        arguments[output] = {arguments[output].name,
                             {arguments.front().operand.type, arguments[output].operand.shape},
                             arguments.front().quantization};
    }
}
} // namespace arm_compute::functions
