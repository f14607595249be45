#include "tests/reference/Normalization.h"

#include "tests/reference/Elementwise.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>

namespace arm_compute::test::reference
{
namespace
{
/// Reduces `axis` to extent 1.
Array reduce(const Array &input, int axis, double initial, const std::function<double(double, double)> &fold)
{
    Shape shape = input.shape();
    shape.resize(max_rank, 1);
    shape[axis]        = 1;
    const auto element = [&](Index index)
    {
        double result = initial;
        for (; index[axis] < input.extent(axis); ++index[axis])
        {
            result = fold(result, input[index]);
        }
        return result;
    };
    return generate(shape, element);
}

/// Each element's sum with its neighbours up to `radius` away along `axis`.
Array sum_neighbours(const Array &input, int axis, int radius)
{
    const auto element = [&](Index index)
    {
        const int last = std::min(index[axis] + radius, input.extent(axis) - 1);
        double    sum  = 0;
        for (index[axis] = std::max(index[axis] - radius, 0); index[axis] <= last; ++index[axis])
        {
            sum += input[index];
        }
        return sum;
    };
    return generate(input.shape(), element);
}
} // namespace

Array softmax(const Array &input, double beta, int axis)
{
    const Array scaled = generate(input.shape(), [&](const Index &index) { return beta * input[index]; });
    const Array maxima = reduce(scaled, axis, -std::numeric_limits<double>::infinity(),
                                [](double lhs, double rhs) { return std::max(lhs, rhs); });
    const Array powers =
        generate(input.shape(), [&](const Index &index) { return std::exp(scaled[index] - maxima[index]); });
    const Array sums = reduce(powers, axis, 0, std::plus());
    return generate(input.shape(), [&](const Index &index) { return powers[index] / sums[index]; });
}

Array compute_lrn(const Array &input, const LrnParams &lrn_params)
{
    const int radius = lrn_params.size / 2;
    Array sums  = sum_neighbours(combine(input, input, std::multiplies()),
                                 lrn_params.type == NormType::CROSS_MAP ? channel_axis : width_axis, radius);
    int   count = lrn_params.size;
    if (lrn_params.type == NormType::IN_MAP_2D)
    {
        sums = sum_neighbours(sums, height_axis, radius);
        count *= lrn_params.size;
    }
    const double coefficient = static_cast<double>(lrn_params.alpha) / (lrn_params.is_scaled ? count : 1);
    return combine(input, sums, [&](double x, double sum)
                   { return x / std::pow(lrn_params.kappa + coefficient * sum, lrn_params.beta); });
}

Array normalize_batch(const Array &input, const BatchStatistics &statistics, int axis)
{
    const auto element = [&](const Index &index)
    {
        const int    channel    = index[axis];
        const double deviation  = std::sqrt(statistics.variance.values()[channel] + statistics.epsilon);
        const double normalized = (input[index] - statistics.mean.value_or(channel, 0)) / deviation;
        return statistics.gamma.value_or(channel, 1) * normalized + statistics.beta.value_or(channel, 0);
    };
    return generate(input.shape(), element);
}
} // namespace arm_compute::test::reference
