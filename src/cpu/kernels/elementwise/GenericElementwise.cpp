#include "src/cpu/kernels/elementwise/RowKernels.h"

#include <functional>

#include "src/cpu/kernels/common/Loops-inl.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE
{
namespace
{
template <typename T>
T subtract(T x, T y)
{
    return static_cast<T>(to_wrapping(x) - to_wrapping(y));
}

template <typename T>
T negate(T x)
{
    return static_cast<T>(-to_wrapping(x));
}

template <typename T>
T absolute(T x)
{
    return x > 0 ? x : negate(x);
}

/// Dividing the lowest integer by -1 traps.
template <typename T>
bool is_minus_one(T y)
{
    return std::is_signed_v<T> && y == static_cast<T>(-1);
}

template <typename T>
T divide(T x, T y)
{
    return std::is_integral_v<T> && y == 0 ? T{} : is_minus_one(y) ? negate(x) : static_cast<T>(x / y);
}

template <typename T>
T truncated_remainder(T x, T y)
{
    if constexpr (std::is_integral_v<T>)
    {
        return y == 0 || is_minus_one(y) ? T{} : static_cast<T>(x % y);
    }
    else
    {
        return std::fmod(x, y);
    }
}

template <typename T>
T floored_remainder(T x, T y)
{
    const T remainder = truncated_remainder(x, y);
    if (remainder == 0)
    {
        return std::is_integral_v<T> ? remainder : static_cast<T>(std::copysign(0, y));
    }
    return (remainder > 0) == (y > 0) ? remainder : add(remainder, y);
}

template <typename Base, typename Exponent>
Base power(Base base, Exponent exponent)
{
    if constexpr (std::is_integral_v<Base> && std::is_integral_v<Exponent>)
    {
        // Only 1 and -1 have reciprocals that do not round to 0.
        if (std::cmp_less(exponent, 0) && base != 1 && !is_minus_one(base))
        {
            return 0;
        }
        Base result = 1;
        for (auto bits = to_wrapping(exponent); bits != 0; bits /= 2, base = multiply(base, base))
        {
            result = bits % 2 != 0 ? multiply(result, base) : result;
        }
        return result;
    }
    else
    {
        return convert<Base>(std::pow(base, exponent));
    }
}

template <typename T>
T minimum(T x, T y)
{
    return x < y || std::isnan(x) ? x : y;
}

template <typename T>
T maximum(T x, T y)
{
    return x > y || std::isnan(x) ? x : y;
}

template <typename T>
T apply_prelu(T x, T slope)
{
    return x >= T{} ? x : multiply(x, slope);
}

template <typename Relation, std::uint8_t True, typename T>
std::uint8_t compare(T x, T y)
{
    return Relation()(convert<T>(x), convert<T>(y)) ? True : 0;
}

Bool is_nan(float x)
{
    return convert<Bool>(std::isnan(x));
}

Bool logical_not(Bool x)
{
    return convert<Bool>(x == Bool{});
}

template <typename LogicalOp>
Bool apply_logical(Bool x, Bool y)
{
    return convert<Bool>(LogicalOp()(convert<bool>(x), convert<bool>(y)));
}

template <typename LogicalOp>
std::uint8_t apply_bitwise(std::uint8_t x, std::uint8_t y)
{
    return static_cast<std::uint8_t>(LogicalOp()(x, y));
}

std::uint8_t bitwise_not(std::uint8_t x)
{
    return static_cast<std::uint8_t>(~x);
}

template <typename T>
T select_element(Bool condition, T if_true, T if_false)
{
    return convert<T>(convert<bool>(condition) ? if_true : if_false);
}

template <typename Base, typename Exponent>
RowKernel get_power_kernel()
{
    return std::is_same_v<Base, float> && std::is_same_v<Exponent, float> ? cpu::compute_pow_row
                                                                          : map<power<Base, Exponent>>;
}

template <typename T>
RowKernel get_typed_arithmetic_kernel(ops::Arithmetic::Operation operation, DataType rhs_type)
{
    using enum ops::Arithmetic::Operation;
    switch (operation)
    {
        case Add:
            return map<add<T>>;
        case Subtract:
            return map<subtract<T>>;
        case Multiply:
            return map<multiply<T>>;
        case Divide:
            return map<divide<T>>;
        case Power:
            return dispatch_numeric_type(rhs_type, []<typename Exponent>(Exponent)
                                         { return get_power_kernel<T, Exponent>(); });
        case Minimum:
            return map<minimum<T>>;
        case Maximum:
            return map<maximum<T>>;
        case Modulo:
            return map<floored_remainder<T>>;
        case Remainder:
            return map<truncated_remainder<T>>;
        default:
            return map<apply_prelu<T>>;
    }
}

template <std::uint8_t True, typename T>
RowKernel get_typed_comparison_kernel(ops::Comparison::Operation operation)
{
    switch (operation)
    {
        case ops::Comparison::Operation::Equal:
            return map<compare<std::equal_to<>, True, T>>;
        case ops::Comparison::Operation::NotEqual:
            return map<compare<std::not_equal_to<>, True, T>>;
        case ops::Comparison::Operation::Less:
            return map<compare<std::less<>, True, T>>;
        default:
            return map<compare<std::less_equal<>, True, T>>;
    }
}
} // namespace

RowKernel get_arithmetic_kernel(ops::Arithmetic::Operation operation, DataType lhs_type, DataType rhs_type)
{
    using enum ops::Arithmetic::Operation;
    switch (operation)
    {
        case And:
            return map<apply_logical<std::bit_and<>>>;
        case Or:
            return map<apply_logical<std::bit_or<>>>;
        case BitwiseAnd:
            return map<apply_bitwise<std::bit_and<>>>;
        case BitwiseOr:
            return map<apply_bitwise<std::bit_or<>>>;
        case BitwiseXor:
            return map<apply_bitwise<std::bit_xor<>>>;
        default:
            return dispatch_numeric_type(lhs_type, [&]<typename T>(T)
                                         { return get_typed_arithmetic_kernel<T>(operation, rhs_type); });
    }
}

RowKernel get_comparison_kernel(const ops::Comparison &comparison, DataType type)
{
    const auto get_kernel = [&]<typename T>(T)
    {
        return comparison.gives_masks ? get_typed_comparison_kernel<UINT8_MAX, T>(comparison.operation)
                                      : get_typed_comparison_kernel<1, T>(comparison.operation);
    };
    return type == DataType::S16 ? get_kernel(std::int16_t{}) : dispatch_element_type(type, get_kernel);
}

RowKernel get_generic_unary_kernel(ops::Unary::Operation operation, DataType type)
{
    switch (operation)
    {
        case ops::Unary::Operation::Negate:
            return dispatch_numeric_type(type, []<typename T>(T) { return map<negate<T>>; });
        case ops::Unary::Operation::Absolute:
            return dispatch_numeric_type(type, []<typename T>(T) { return map<absolute<T>>; });
        case ops::Unary::Operation::IsNaN:
            return map<is_nan>;
        case ops::Unary::Operation::BitwiseNot:
            return map<bitwise_not>;
        default:
            return map<logical_not>;
    }
}

RowKernel get_select_kernel(DataType type)
{
    return type == DataType::F16
               ? map<select_element<std::uint16_t>>
               : dispatch_element_type(type, []<typename T>(T) { return map<select_element<T>>; });
}
} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

TIDEPOOL_EXPORT_KERNEL(RowKernel, get_arithmetic_kernel,
                       (ops::Arithmetic::Operation operation, DataType lhs_type, DataType rhs_type),
                       (operation, lhs_type, rhs_type));
TIDEPOOL_EXPORT_KERNEL(RowKernel, get_comparison_kernel, (const ops::Comparison &comparison, DataType type),
                       (comparison, type));
TIDEPOOL_EXPORT_KERNEL(RowKernel, get_generic_unary_kernel, (ops::Unary::Operation operation, DataType type),
                       (operation, type));
TIDEPOOL_EXPORT_KERNEL(RowKernel, get_select_kernel, (DataType type), (type));
