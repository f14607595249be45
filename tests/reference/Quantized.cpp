#include "tests/reference/Quantized.h"

#include <algorithm>
#include <cmath>

namespace arm_compute::test::reference
{
double QuantParams::quantize_scaled(double scaled_value) const
{
    return std::clamp((std::isnan(scaled_value) ? 0 : std::nearbyint(scaled_value)) + offset, lowest,
                      highest);
}

Array subtract_zero_point(Array integers, int offset)
{
    for (double &value : integers.values())
    {
        value -= offset;
    }
    return integers;
}

Array activate_integers(const Array &integers, const QuantParams &input_params, const Activation &activation,
                        const QuantParams &output_params)
{
    const Array dequantized =
        activate(generate(integers.shape(), [&](const Index &index)
                          { return (integers[index] - input_params.offset) * input_params.scale; }),
                 activation);
    return generate(dequantized.shape(), [&](const Index &index)
                    { return output_params.quantize_scaled(dequantized[index] / output_params.scale); });
}

Array compute_scaled_softmax(const Array &integers, int axis, float scale, float beta, float output_scale)
{
    const auto element = [&](const Index &index)
    {
        std::vector<double> exponents;
        for (Index other = index; std::ssize(exponents) < integers.extent(axis);)
        {
            other[axis] = static_cast<int>(exponents.size());
            exponents.push_back(beta < 0 ? -integers[other] : integers[other]);
        }
        const double max_value = std::ranges::max(exponents);
        const auto   term      = [&](double value)
        { return std::nearbyint(0x1p31 * std::exp(std::abs(double{beta} * scale) * (value - max_value))); };
        double sum = 0;
        for (const double value : exponents)
        {
            sum += term(value);
        }
        return static_cast<float>(term(exponents[index[axis]])) *
               (1 / output_scale / static_cast<float>(sum));
    };
    return generate(integers.shape(), element);
}

double apply_output_stage(std::int32_t sum, const GEMMLowpOutputStageInfo &stage, int column)
{
    const long double multiplier =
        stage.is_quantized_per_channel ? stage.gemmlowp_multipliers[column] : stage.gemmlowp_multiplier;
    const int shift = stage.is_quantized_per_channel ? stage.gemmlowp_shifts[column] : stage.gemmlowp_shift;
    if (stage.type == GEMMLowpOutputStageType::QUANTIZE_DOWN)
    {
        const auto product = static_cast<std::int32_t>((std::int64_t{sum} + stage.gemmlowp_offset) *
                                                       static_cast<std::int64_t>(multiplier));
        return std::floor(std::ldexp(product, -shift));
    }
    if (stage.type == GEMMLowpOutputStageType::QUANTIZE_DOWN_FLOAT)
    {
        return double{std::nearbyint(static_cast<float>(sum) * stage.gemmlowp_real_multiplier)} +
               stage.gemmlowp_offset;
    }
    const long double left_shifted =
        std::clamp<long double>(std::ldexp(sum, std::max(-shift, 0)), INT32_MIN, INT32_MAX);
    const long double high = std::floor(left_shifted * multiplier / 0x1p31L + 0.5L);
    return static_cast<double>(std::round(std::ldexp(high, -std::max(shift, 0)))) + stage.gemmlowp_offset;
}
} // namespace arm_compute::test::reference
