#include "tests/reference/NdElementwise.h"

#include <cmath>

namespace arm_compute::test::reference
{
namespace
{
using enum ops::Arithmetic::Operation;

NdShape broadcast_shapes(NdShape first, NdShape second)
{
    const std::size_t rank = std::max(first.size(), second.size());
    first.insert(first.begin(), rank - first.size(), 1);
    second.insert(second.begin(), rank - second.size(), 1);
    for (std::size_t axis = 0; axis < rank; ++axis)
    {
        first[axis] = first[axis] == 1 ? second[axis] : first[axis];
    }
    return first;
}

std::uint64_t to_bits(Scalar integer)
{
    return static_cast<std::int64_t>(integer);
}

Scalar saturate(DataType type, Scalar value)
{
    const auto [min_value, max_value] = get_type_range(type);
    return std::isnan(value) ? 0 : std::clamp(std::trunc(value), min_value, max_value);
}

Scalar compute_integer_power(DataType type, Scalar base, std::uint64_t exponent)
{
    if (exponent == 0)
    {
        return 1;
    }
    const std::uint64_t root = to_bits(compute_integer_power(type, base, exponent / 2));
    return wrap(type, root * root * (exponent % 2 == 1 ? to_bits(base) : 1));
}

Scalar apply_float_binary(ops::Arithmetic::Operation operation, double x, double y)
{
    switch (operation)
    {
        case Add:
            return x + y;
        case Subtract:
            return x - y;
        case Multiply:
            return x * y;
        case Divide:
            return x / y;
        case Power:
            return std::pow(x, y);
        case Remainder:
            return std::fmod(x, y);
        default:
            const double remainder = std::fmod(x, y);
            return std::copysign(
                remainder != 0 && std::signbit(x) != std::signbit(y) ? remainder + y : remainder, y);
    }
}

Scalar apply_integer_binary(ops::Arithmetic::Operation operation, DataType type, Scalar x, Scalar y)
{
    switch (operation)
    {
        case Add:
            return wrap(type, to_bits(x) + to_bits(y));
        case Subtract:
            return wrap(type, to_bits(x) - to_bits(y));
        case Multiply:
            return wrap(type, to_bits(x) * to_bits(y));
        case Divide:
            return y == 0 ? 0 : y == -1 ? wrap(type, -to_bits(x)) : (x - std::fmod(x, y)) / y;
        case Power:
            return y >= 0             ? compute_integer_power(type, x, to_bits(y))
                   : std::abs(x) == 1 ? std::pow(x, y)
                                      : 0;
        case Remainder:
            return y == 0 ? 0 : std::fmod(x, y);
        default:
            const Scalar remainder = y == 0 ? 0 : std::fmod(x, y);
            return remainder * y < 0 ? remainder + y : remainder;
    }
}

double apply(ops::Unary::Operation operation, double x)
{
    using enum ops::Unary::Operation;
    switch (operation)
    {
        case Negate:
            return -x;
        case Absolute:
            return std::abs(x);
        case SquareRoot:
            return std::sqrt(x);
        case Reciprocal:
            return 1 / x;
        case Exponential:
            return std::exp(x);
        case Logarithm:
            return std::log(x);
        case Sine:
            return std::sin(x);
        case Cosine:
            return std::cos(x);
        case Floor:
            return std::floor(x);
        case Ceiling:
            return std::ceil(x);
        case Round:
            return std::nearbyint(x);
        case Erf:
            return std::erf(x);
        case IsNaN:
            return std::isnan(x);
        default:
            return x == 0;
    }
}
} // namespace

std::pair<Scalar, Scalar> get_type_range(DataType type)
{
    switch (type)
    {
        case DataType::S64:
            return {INT64_MIN, INT64_MAX};
        case DataType::S32:
            return {INT32_MIN, INT32_MAX};
        case DataType::U32:
            return {0, UINT32_MAX};
        case DataType::S16:
            return {INT16_MIN, INT16_MAX};
        case DataType::U16:
            return {0, UINT16_MAX};
        case DataType::S8:
            return {INT8_MIN, INT8_MAX};
        default:
            return {0, UINT8_MAX};
    }
}

Scalar wrap(DataType type, std::uint64_t bits)
{
    switch (type)
    {
        case DataType::S64:
            return static_cast<std::int64_t>(bits);
        case DataType::S32:
            return static_cast<std::int32_t>(bits);
        case DataType::U32:
            return static_cast<std::uint32_t>(bits);
        case DataType::S16:
            return static_cast<std::int16_t>(bits);
        case DataType::U16:
            return static_cast<std::uint16_t>(bits);
        case DataType::S8:
            return static_cast<std::int8_t>(bits);
        default:
            return static_cast<std::uint8_t>(bits);
    }
}

double round_to_fp16(double value)
{
    if (!std::isnormal(value))
    {
        return value;
    }
    const double ulp     = std::ldexp(1.0, std::max(std::ilogb(value), -14) - 10);
    const double nearest = std::nearbyint(value / ulp) * ulp;
    return std::abs(nearest) < 65536 ? nearest : std::copysign(HUGE_VAL, value);
}

Scalar apply_binary(ops::Arithmetic::Operation operation, DataType type, Scalar x, Scalar y)
{
    switch (operation)
    {
        case And:
            return x != 0 && y != 0;
        case Or:
            return x != 0 || y != 0;
        case Minimum:
            return std::isunordered(x, y) ? x + y : std::min(x, y);
        case Maximum:
            return std::isunordered(x, y) ? x + y : std::max(x, y);
        case PRelu:
            return x < 0 ? apply_binary(Multiply, type, x, y) : x;
        default:
            return type == DataType::F32 ? apply_float_binary(operation, x, y)
                                         : apply_integer_binary(operation, type, x, y);
    }
}

NdArray compute_arithmetic(ops::Arithmetic::Operation operation, const NdArray &lhs, const NdArray &rhs)
{
    const bool has_float_exponent = lhs.type != DataType::F32 && rhs.type == DataType::F32;
    const auto element            = [&](const NdShape &coords)
    {
        return has_float_exponent
                   ? saturate(lhs.type, apply_float_binary(operation, lhs[coords], rhs[coords]))
                   : apply_binary(operation, lhs.type, lhs[coords], rhs[coords]);
    };
    return generate_nd(lhs.type, broadcast_shapes(lhs.shape, rhs.shape), element);
}

NdArray compute_comparison(ops::Comparison::Operation operation, const NdArray &lhs, const NdArray &rhs)
{
    using enum ops::Comparison::Operation;
    const auto element = [&](const NdShape &coords)
    {
        const Scalar x = lhs[coords];
        const Scalar y = rhs[coords];
        return lhs.type == DataType::BOOL ? (x == 0) == (y == 0)
               : operation == Equal       ? x == y
               : operation == NotEqual    ? x != y
               : operation == Less        ? x < y
                                          : x <= y;
    };
    return generate_nd(DataType::BOOL, broadcast_shapes(lhs.shape, rhs.shape), element);
}

NdArray compute_unary(ops::Unary::Operation operation, const NdArray &input)
{
    const auto element = [&](const NdShape &coords) -> Scalar
    {
        const Scalar x = input[coords];
        if (input.type == DataType::F32 || input.type == DataType::BOOL)
        {
            return apply(operation, x);
        }
        return operation == ops::Unary::Operation::Negate || x < 0 ? wrap(input.type, -to_bits(x)) : x;
    };
    return generate_nd(operation == ops::Unary::Operation::IsNaN ? DataType::BOOL : input.type, input.shape,
                       element);
}

NdArray select(const NdArray &condition, const NdArray &if_true, const NdArray &if_false)
{
    const NdShape shape = broadcast_shapes(condition.shape, broadcast_shapes(if_true.shape, if_false.shape));
    return cast(generate_nd(if_true.type, shape, [&](const NdShape &coords)
                            { return (condition[coords] != 0 ? if_true : if_false)[coords]; }),
                if_true.type);
}

NdArray cast(const NdArray &input, DataType type)
{
    const auto element = [&](const NdShape &coords) -> Scalar
    {
        const Scalar x = input[coords];
        if (input.type == DataType::BOOL || type == DataType::BOOL)
        {
            return x != 0;
        }
        return type == DataType::F32   ? static_cast<float>(x)
               : type == DataType::F16 ? round_to_fp16(static_cast<double>(x))
               : input.type == DataType::F32 || input.type == DataType::F16 ? saturate(type, x)
                                                                            : wrap(type, to_bits(x));
    };
    return generate_nd(type, input.shape, element);
}
} // namespace arm_compute::test::reference
