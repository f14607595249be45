// Requantization for the integer functions. It follows the other references, in which integer accumulation is
// exact.
#pragma once

#include "arm_compute/function_info/GEMMInfo.h"
#include "tests/reference/Array.h"
#include "tests/reference/Elementwise.h"

namespace arm_compute::test::reference
{
/// real = scale * (integer - offset), for integers from `lowest` to `highest`.
struct QuantParams
{
    float  scale;
    int    offset;
    double lowest;
    double highest;

    /// Ties go to even, and NaN counts as 0.
    double quantize_scaled(double scaled_value) const;
};

Array subtract_zero_point(Array integers, int offset);

/// Dequantizes, applies `activation` and quantizes.
Array activate_integers(const Array &integers, const QuantParams &input_params, const Activation &activation,
                        const QuantParams &output_params);

/// Softmax along `axis` with terms that are multiples of 2^-31, in units of `output_scale`.
Array compute_scaled_softmax(const Array &integers, int axis, float scale, float beta, float output_scale);

/// Before the bounds and the saturation.
double apply_output_stage(std::int32_t sum, const GEMMLowpOutputStageInfo &stage, int column);
} // namespace arm_compute::test::reference
