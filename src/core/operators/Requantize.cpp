#include "src/core/operators/Requantize.h"

#include "src/core/ClampRange.h"

#include <cmath>
#include <limits>
#include <numbers>

namespace arm_compute::ops
{
namespace
{
double apply_activation(const ActivationLayerInfo &activation, double x)
{
    using enum ActivationFunction;
    const double a = activation.a();
    const double b = activation.b();
    switch (activation.activation())
    {
        case LOGISTIC:
            return 1 / (1 + std::exp(-x));
        case TANH:
            return a * std::tanh(b * x);
        case LEAKY_RELU:
            return x < 0 ? a * x : x;
        case SOFT_RELU:
            return std::max(x, 0.0) + std::log1p(std::exp(-std::abs(x)));
        case ELU:
            return x < 0 ? a * std::expm1(x) : x;
        case ABS:
            return std::abs(x);
        case SQUARE:
            return x * x;
        case SQRT:
            return std::sqrt(x);
        case LINEAR:
            return a * x + b;
        case HARD_SWISH:
            return x * std::clamp(x + 3, 0.0, 6.0) / 6;
        case SWISH:
            return x / (1 + std::exp(-a * x));
        case GELU:
            return x * std::erfc(-x / std::numbers::sqrt2) / 2;
        case GELU_TANH:
            return x * (1 + std::tanh(std::sqrt(2 / std::numbers::pi) * (x + 0.044715 * x * x * x))) / 2;
        case HARD_SIGMOID:
            return std::clamp(a * x + b, 0.0, 1.0);
        default:
            const ClampRange bounds = *get_clamp_range(activation);
            return std::min<double>(std::max<double>(x, bounds.min), bounds.max);
    }
}

std::int32_t quantize_value(double value, const QuantParams &params)
{
    const IntegerRange range   = IntegerRange().within(params.type);
    const double       rounded = std::isnan(value) ? 0 : std::nearbyint(value / params.scale);
    return static_cast<std::int32_t>(std::clamp<double>(rounded + params.zero_point, range.min, range.max));
}

/// An infinite multiplier would turn 0 into NaN.
float clamp_to_finite(float multiplier)
{
    return std::clamp(multiplier, std::numeric_limits<float>::lowest(), std::numeric_limits<float>::max());
}

float compute_multiplier(float input_scale, float weight_scale, float output_scale)
{
    return clamp_to_finite(input_scale * weight_scale / output_scale);
}

RequantParams make_requant_params(const QuantParams &input, const QuantParams &output)
{
    return {input.zero_point, clamp_to_finite(input.scale / output.scale), {output.type, output.zero_point}};
}
} // namespace

bool QuantParams::has_representable_zero_point() const
{
    return IntegerRange{zero_point, zero_point}.within(type).min == zero_point;
}

std::vector<float> compute_gemm_multipliers(float input_scale, std::vector<float> weight_scales,
                                            float output_scale)
{
    for (float &scale : weight_scales)
    {
        scale = compute_multiplier(input_scale, scale, output_scale);
    }
    return weight_scales;
}

std::optional<IntegerRange> get_integer_clamp_range(const ActivationLayerInfo &activation,
                                                    const QuantParams         &output)
{
    const std::optional<ClampRange> bounds = get_clamp_range(activation);
    if (!bounds)
    {
        return std::nullopt;
    }
    const std::int32_t max_value = quantize_value(bounds->max, output);
    return IntegerRange{std::min(quantize_value(bounds->min, output), max_value), max_value};
}

LookupTable make_lookup_table(const std::function<double(double)> &function, const QuantParams &input,
                              const QuantParams &output)
{
    LookupTable        lookup{.type = output.type};
    const IntegerRange range = IntegerRange().within(input.type);
    for (std::int32_t value = range.min; value <= range.max; ++value)
    {
        const double x = static_cast<double>(input.scale) * (value - input.zero_point);
        lookup.table[static_cast<std::uint8_t>(value)] =
            static_cast<std::uint8_t>(quantize_value(function(x), output));
    }
    return lookup;
}

LookupTable make_quantized_op(const Activation &float_op, const QuantParams &input, const QuantParams &output)
{
    return make_lookup_table([&](double x) { return apply_activation(float_op.activation, x); }, input,
                             output);
}

QuantizedBinary make_quantized_op(const Arithmetic &float_op, const QuantParams &input1,
                                  const QuantParams &input2, const QuantParams &output)
{
    using Formula          = QuantizedBinary::Formula;
    const auto make_binary = [&](Formula formula, float multiplier1, float multiplier2)
    {
        return QuantizedBinary{
            formula,
            {input1.zero_point, input2.zero_point},
            {clamp_to_finite(multiplier1), clamp_to_finite(multiplier2)},
            {output.type, output.zero_point,
             get_integer_clamp_range(float_op.activation, output).value_or(IntegerRange())}};
    };
    const float multiplier1 = input1.scale / output.scale;
    const float multiplier2 = input2.scale / output.scale;
    const float product     = compute_multiplier(input1.scale, input2.scale, output.scale) * float_op.scale;
    switch (float_op.operation)
    {
        case Arithmetic::Operation::Subtract:
            return make_binary(Formula::Sum, multiplier1, -multiplier2);
        case Arithmetic::Operation::SquaredDifference:
            return make_binary(Formula::SquaredSum, -input2.scale / input1.scale,
                               compute_multiplier(input1.scale, input1.scale, output.scale));
        case Arithmetic::Operation::Minimum:
            return make_binary(Formula::Minimum, multiplier1, multiplier2);
        case Arithmetic::Operation::Maximum:
            return make_binary(Formula::Maximum, multiplier1, multiplier2);
        case Arithmetic::Operation::Multiply:
            return make_binary(Formula::Product, 0, product);
        case Arithmetic::Operation::PRelu:
            return make_binary(Formula::Rectified, multiplier1, product);
        default:
            return make_binary(Formula::Sum, multiplier1, multiplier2);
    }
}

QuantizedPooling make_quantized_op(const Pooling &float_op, const QuantParams &input,
                                   const QuantParams &output)
{
    return {float_op, make_requant_params(input, output)};
}

QuantizedResize make_quantized_op(const Resize &float_op, const QuantParams &input, const QuantParams &output)
{
    QuantizedResize resize{float_op, make_requant_params(input, output)};
    if (float_op.border)
    {
        resize.float_op.border = static_cast<float>(quantize_value(*float_op.border, {input.type}));
    }
    return resize;
}

QuantizedSoftmax make_quantized_op(const Softmax &float_op, const QuantParams &input,
                                   const QuantParams &output)
{
    // Large enough that millions of terms which round to 0 do not add up to one quantization step of the
    // output.
    constexpr double max_term = 0x1p31;

    QuantizedSoftmax softmax{{},
                             float_op.beta < 0,
                             float_op.axis,
                             clamp_to_finite(1 / output.scale),
                             {output.type, output.zero_point}};
    for (std::size_t distance = 0; distance < softmax.terms.size(); ++distance)
    {
        const double exponent =
            -std::abs(static_cast<double>(float_op.beta) * input.scale) * static_cast<double>(distance);
        softmax.terms[distance] = static_cast<std::uint32_t>(std::nearbyint(max_term * std::exp(exponent)));
    }
    return softmax;
}
} // namespace arm_compute::ops
