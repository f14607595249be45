// Multipliers for the fixed-point output stage: real = quant_multiplier / 2^31 / 2^shift.
#pragma once

#include "arm_compute/core/Error.h"
#include "arm_compute/core/Export.h"
#include "arm_compute/core/QuantizationInfo.h"
#include "arm_compute/function_info/GEMMInfo.h"

namespace arm_compute::quantization
{
/// Converts a finite, non-negative `multiplier` to fixed point. `shift` is negative if `multiplier` is 1 or
/// more. A multiplier too small for a shift of 31 becomes 0.
TIDEPOOL_EXPORT Status calculate_quantized_multiplier(float multiplier, std::int32_t *quant_multiplier,
                                                      std::int32_t *shift, bool ignore_epsilon = false);

/// The same for a `multiplier` from 0 to 1.
TIDEPOOL_EXPORT Status calculate_quantized_multiplier_less_than_one(float         multiplier,
                                                                    std::int32_t *quant_multiplier,
                                                                    std::int32_t *right_shift,
                                                                    bool          ignore_epsilon = false);

/// The same for a `multiplier` of 1 or more.
TIDEPOOL_EXPORT Status calculate_quantized_multiplier_greater_than_one(float         multiplier,
                                                                       std::int32_t *quant_multiplier,
                                                                       std::int32_t *left_shift);

/// Sets the multipliers and shifts of `stage` to input scale * weight scale / output scale, for each scale of
/// `weights`.
TIDEPOOL_EXPORT Status calculate_quantized_multipliers(const QuantizationInfo  &input,
                                                       const QuantizationInfo  &weights,
                                                       const QuantizationInfo  &output,
                                                       GEMMLowpOutputStageInfo &stage);

/// Returns the minimum and maximum integer of a quantized `type`. Throws for any other type.
TIDEPOOL_EXPORT std::pair<int, int> get_min_max_values_from_quantized_data_type(DataType type);
} // namespace arm_compute::quantization
