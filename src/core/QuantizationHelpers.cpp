#include "arm_compute/core/PixelValue.h"
#include "arm_compute/core/utils/DataTypeUtils.h"
#include "arm_compute/core/utils/quantization/AsymmHelpers.h"
#include "src/core/ErrorFormat.h"
#include "src/core/operators/Requantize.h"

#include <climits>
#include <cmath>

namespace arm_compute
{
int round(float x, RoundingPolicy rounding_policy)
{
    const double rounded = rounding_policy == RoundingPolicy::TO_ZERO         ? std::trunc(x)
                           : rounding_policy == RoundingPolicy::TO_NEAREST_UP ? std::round(x)
                                                                              : std::nearbyint(x);
    return std::isnan(x) ? 0 : static_cast<int>(std::clamp<double>(rounded, INT_MIN, INT_MAX));
}

namespace quantization
{
Status calculate_quantized_multiplier(float multiplier, std::int32_t *quant_multiplier, std::int32_t *shift,
                                      bool /*ignore_epsilon*/)
{
    constexpr int fraction_bits = 31;
    TIDEPOOL_RETURN_ERROR_IF(quant_multiplier == nullptr || shift == nullptr,
                             "calculate_quantized_multiplier: a result is null");
    TIDEPOOL_RETURN_ERROR_IF(
        !(multiplier >= 0 && multiplier < 0x1p31f),
        "calculate_quantized_multiplier: the multiplier is {} but must be from 0 to below 2^31", multiplier);
    // A float has fewer digits than the result, so nothing is rounded.
    int         exponent   = 0;
    const float fraction   = std::frexp(multiplier, &exponent);
    const bool  underflows = -exponent > fraction_bits;
    *quant_multiplier      = underflows ? 0 : static_cast<std::int32_t>(std::ldexp(fraction, fraction_bits));
    *shift                 = underflows ? 0 : -exponent;
    return {};
}

Status calculate_quantized_multiplier_less_than_one(float multiplier, std::int32_t *quant_multiplier,
                                                    std::int32_t *right_shift, bool ignore_epsilon)
{
    TIDEPOOL_RETURN_ERROR_IF(
        multiplier > 1, "calculate_quantized_multiplier_less_than_one: the multiplier is {}", multiplier);
    TIDEPOOL_TRY(calculate_quantized_multiplier(multiplier, quant_multiplier, right_shift, ignore_epsilon));
    if (multiplier == 1)
    {
        *quant_multiplier = INT32_MAX;
        *right_shift      = 0;
    }
    return {};
}

Status calculate_quantized_multiplier_greater_than_one(float multiplier, std::int32_t *quant_multiplier,
                                                       std::int32_t *left_shift)
{
    TIDEPOOL_RETURN_ERROR_IF(
        multiplier < 1, "calculate_quantized_multiplier_greater_than_one: the multiplier is {}", multiplier);
    TIDEPOOL_TRY(calculate_quantized_multiplier(multiplier, quant_multiplier, left_shift));
    *left_shift = -*left_shift;
    return {};
}

Status calculate_quantized_multipliers(const QuantizationInfo &input, const QuantizationInfo &weights,
                                       const QuantizationInfo &output, GEMMLowpOutputStageInfo &stage)
{
    for (const auto &[name, info] : {std::pair("input", &input), {"weights", &weights}, {"output", &output}})
    {
        TIDEPOOL_TRY(add_error_context(
            format_text("calculate_quantized_multipliers: the quantization of the {}", name),
            info->scale().empty() ? make_error("has no scale") : ops::check_scales(info->scale())));
    }
    const std::vector<float> float_multipliers =
        ops::compute_gemm_multipliers(input.uniform().scale, weights.scale(), output.uniform().scale);
    std::vector<std::int32_t> multipliers(float_multipliers.size());
    std::vector<std::int32_t> shifts(multipliers.size());
    for (std::size_t index = 0; index < multipliers.size(); ++index)
    {
        TIDEPOOL_TRY(
            calculate_quantized_multiplier(float_multipliers[index], &multipliers[index], &shifts[index]));
    }
    stage.gemmlowp_multiplier  = multipliers.front();
    stage.gemmlowp_shift       = shifts.front();
    stage.gemmlowp_multipliers = std::move(multipliers);
    stage.gemmlowp_shifts      = std::move(shifts);
    return {};
}

std::pair<int, int> get_min_max_values_from_quantized_data_type(DataType type)
{
    TIDEPOOL_THROW_IF(!is_data_type_quantized(type),
                      "get_min_max_values_from_quantized_data_type: {} is not quantized", type);
    return {PixelValue(-INFINITY, type, 1.0f).get<int>(), PixelValue(INFINITY, type, 1.0f).get<int>()};
}
} // namespace quantization
} // namespace arm_compute
