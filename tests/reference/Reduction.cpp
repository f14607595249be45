#include "tests/reference/Reduction.h"

#include "tests/reference/NdElementwise.h"

#include <cmath>
#include <limits>

namespace arm_compute::test::reference
{
namespace
{
using Arithmetic = ops::Arithmetic::Operation;
using Operation  = ops::Reduce::Operation;

constexpr Scalar infinity = std::numeric_limits<Scalar>::infinity();

Scalar reduce_row(Operation operation, DataType type, const std::vector<Scalar> &row)
{
    const bool is_float               = type == DataType::F32;
    const auto [min_value, max_value] = is_float ? std::pair(-infinity, infinity) : get_type_range(type);
    const DataType accumulator_type   = is_float ? type : DataType::S64;
    Scalar         result             = operation == Operation::Product   ? 1
                                        : operation == Operation::Minimum ? max_value
                                        : operation == Operation::Maximum ? min_value
                                                                          : 0;
    for (const Scalar x : row)
    {
        result =
            operation == Operation::Product ? apply_binary(Arithmetic::Multiply, accumulator_type, result, x)
            : operation == Operation::Minimum ? apply_binary(Arithmetic::Minimum, accumulator_type, result, x)
            : operation == Operation::Maximum ? apply_binary(Arithmetic::Maximum, accumulator_type, result, x)
                                              : apply_binary(Arithmetic::Add, accumulator_type, result,
                                                             operation == Operation::Norm ? x * x : x);
    }
    if (operation == Operation::Mean)
    {
        return apply_binary(Arithmetic::Divide, type, result, row.size());
    }
    if (operation == Operation::Norm)
    {
        return is_float ? std::sqrt(result) : std::min(std::floor(std::sqrt(result)), max_value);
    }
    return is_float                 ? result
           : type == DataType::BOOL ? result != 0
                                    : wrap(type, static_cast<std::int64_t>(result));
}

NdShape with_coordinate(NdShape position, int axis, std::int64_t coordinate)
{
    position[axis] = coordinate;
    return position;
}
} // namespace

NdShape get_trailing_axes(int first, const NdArray &array)
{
    NdShape axes(array.rank() - first);
    std::ranges::iota(axes, first);
    return axes;
}

NdArray reduce(Operation operation, const NdArray &input, const NdShape &axes)
{
    NdArray result{input.type, input.shape};
    for (const std::int64_t axis : axes)
    {
        result.shape[axis] = 1;
    }
    std::vector<std::vector<Scalar>> rows;
    for_each_position(result.shape, [&](const NdShape &) { rows.emplace_back(); });
    for_each_position(input.shape, [&](const NdShape &coords)
                      { rows[result.get_flat_index(coords)].push_back(input[coords]); });
    for (const std::vector<Scalar> &row : rows)
    {
        result.values.push_back(reduce_row(operation, input.type, row));
    }
    return result;
}

NdArray squeeze_axes(NdArray reduced, const NdShape &axes)
{
    for (const std::int64_t axis : axes)
    {
        reduced.shape[axis] = -1;
    }
    std::erase(reduced.shape, -1);
    return reduced;
}

std::vector<NdArray> top_k(const NdArray &input, int axis, std::int64_t k, bool is_largest, bool prefers_last)
{
    NdArray positions =
        generate_nd(DataType::S64, with_coordinate(input.shape, axis, k), [](const NdShape &) { return 0; });
    const auto sort_row = [&](const NdShape &start)
    {
        std::vector<std::pair<Scalar, std::int64_t>> row;
        for (std::int64_t index = 0; index < input.shape[axis]; ++index)
        {
            row.emplace(prefers_last ? row.begin() : row.end(), input[with_coordinate(start, axis, index)],
                        index);
        }
        const auto is_less = [](Scalar x, Scalar y) { return x < y || (std::isnan(y) && !std::isnan(x)); };
        std::stable_sort(row.begin(), row.end(), [&](const auto &x, const auto &y)
                         { return is_largest ? is_less(y.first, x.first) : is_less(x.first, y.first); });
        for (std::int64_t slot = 0; slot < k; ++slot)
        {
            positions.values[positions.get_flat_index(with_coordinate(start, axis, slot))] = row[slot].second;
        }
    };
    for_each_position(with_coordinate(input.shape, axis, 1), sort_row);
    return {
        generate_nd(
            input.type, positions.shape, [&](const NdShape &coords)
            { return input[with_coordinate(coords, axis, static_cast<std::int64_t>(positions[coords]))]; }),
        positions};
}

NdArray find_extreme_indices(const NdArray &input, int axis, bool is_largest, bool prefers_last)
{
    NdArray keys = input;
    for (Scalar &key : keys.values)
    {
        key = is_largest ? key : -key;
    }
    return top_k(keys, axis, 1, true, prefers_last)[1];
}

NdArray compute_cumsum(const NdArray &input, int axis, bool is_exclusive, bool is_reversed)
{
    const auto element = [&](NdShape coords)
    {
        const int step = is_reversed ? 1 : -1;
        Scalar    sum  = 0;
        for (coords[axis] += is_exclusive ? step : 0; coords[axis] >= 0 && coords[axis] < input.shape[axis];
             coords[axis] += step)
        {
            sum = apply_binary(Arithmetic::Add, input.type, sum, input[coords]);
        }
        return sum;
    };
    return generate_nd(input.type, input.shape, element);
}

NdArray softmax(const NdArray &input, const NdShape &axes, bool is_logarithm)
{
    const NdArray shifted =
        compute_arithmetic(Arithmetic::Subtract, input, reduce(Operation::Maximum, input, axes));
    const NdArray powers = compute_unary(ops::Unary::Operation::Exponential, shifted);
    const NdArray sums   = reduce(Operation::Sum, powers, axes);
    return is_logarithm ? compute_arithmetic(Arithmetic::Subtract, shifted,
                                             compute_unary(ops::Unary::Operation::Logarithm, sums))
                        : compute_arithmetic(Arithmetic::Divide, powers, sums);
}

std::vector<NdArray> normalize_layers(const NdArray &input, int axis, double epsilon, const NdArray &scale,
                                      const NdArray &bias)
{
    const NdShape axes    = get_trailing_axes(axis, input);
    const NdArray mean    = reduce(Operation::Mean, input, axes);
    const NdArray centred = compute_arithmetic(Arithmetic::Subtract, input, mean);
    NdArray       factor =
        reduce(Operation::Mean, compute_arithmetic(Arithmetic::Multiply, centred, centred), axes);
    for (Scalar &variance : factor.values)
    {
        variance = 1 / std::sqrt(variance + epsilon);
    }
    const auto element = [&](const NdShape &coords)
    {
        return centred[coords] * factor[coords] * (scale.is_present() ? scale[coords] : 1) +
               (bias.is_present() ? bias[coords] : 0);
    };
    return {generate_nd(input.type, input.shape, element), mean, factor};
}

NdArray normalize_groups(const NdArray &input, std::int64_t groups, double epsilon, const NdArray &scale,
                         const NdArray &bias)
{
    const std::int64_t rows = input.shape[0] * groups;
    NdArray normalized = normalize_layers({input.type, {rows, std::ssize(input.values) / rows}, input.values},
                                          1, epsilon, {}, {})
                             .front();
    normalized.shape   = input.shape;
    const auto element = [&](const NdShape &coords)
    {
        const NdShape slot{coords[1] * scale.shape[0] / input.shape[1]};
        return normalized[coords] * scale[slot] + bias[slot];
    };
    return generate_nd(input.type, input.shape, element);
}
} // namespace arm_compute::test::reference
