// Derives the quantized operator for a float one between quantized tensors. Functions and graphs both use it,
// so their results are bit-identical. Nonlinear functions are tabulated on the host, in double precision.
#pragma once

#include "src/core/operators/Normalization.h"
#include "src/core/operators/QuantizedOps.h"

#include <functional>
#include <vector>

namespace arm_compute::ops
{
/// Per-tensor quantization parameters. The scale is positive and finite, and the zero point's magnitude is at
/// most `max_zero_point`.
struct QuantParams
{
    DataType     type       = DataType::U8;
    float        scale      = 1;
    std::int32_t zero_point = 0;

    bool has_representable_zero_point() const;
    bool operator==(const QuantParams &) const = default;
};

/// A GEMM's requantization multiplier for each of `weight_scales`.
std::vector<float> compute_gemm_multipliers(float input_scale, std::vector<float> weight_scales,
                                            float output_scale);

/// Empty unless `activation` only clamps. Otherwise the equivalent range of quantized outputs.
std::optional<IntegerRange> get_integer_clamp_range(const ActivationLayerInfo &activation,
                                                    const QuantParams         &output);

/// Tabulates `function`. NaN gives the output's zero point.
LookupTable make_lookup_table(const std::function<double(double)> &function, const QuantParams &input,
                              const QuantParams &output);

/// With a disabled activation it only changes the quantization.
LookupTable make_quantized_op(const Activation &float_op, const QuantParams &input,
                              const QuantParams &output);

/// For Add, Subtract, SquaredDifference, Multiply, Minimum, Maximum or PRelu. It omits an activation that
/// does more than clamp.
QuantizedBinary make_quantized_op(const Arithmetic &float_op, const QuantParams &input1,
                                  const QuantParams &input2, const QuantParams &output);

QuantizedPooling make_quantized_op(const Pooling &float_op, const QuantParams &input,
                                   const QuantParams &output);
QuantizedResize  make_quantized_op(const Resize &float_op, const QuantParams &input,
                                   const QuantParams &output);

/// Along one axis, with a finite beta and no logarithm.
QuantizedSoftmax make_quantized_op(const Softmax &float_op, const QuantParams &input,
                                   const QuantParams &output);
} // namespace arm_compute::ops
