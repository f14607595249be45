#include "src/core/operators/Elementwise.h"

#include <cmath>

namespace arm_compute::ops
{
namespace
{
Result<Dims> infer_broadcast_shape(const TensorDesc &lhs, const TensorDesc &rhs,
                                   const char *names = "input1 and input2")
{
    if (const std::optional<Dims> shape = broadcast_shapes(lhs.shape, rhs.shape))
    {
        return *shape;
    }
    return make_error("{} do not broadcast: each dimension must be equal in both, or 1 in either", names);
}

Status check_operand_types(const Arithmetic &arithmetic, const NamedOperand &first,
                           const NamedOperand &second)
{
    if (arithmetic.is_float_only)
    {
        return check_float({first, second});
    }
    if (arithmetic.activation.enabled() || arithmetic.scale != 1)
    {
        TIDEPOOL_TRY(check_float({first}));
    }
    switch (arithmetic.operation)
    {
        case Arithmetic::Operation::SquaredDifference:
            return check_float({first, second});
        case Arithmetic::Operation::And:
        case Arithmetic::Operation::Or:
            return check_types({first, second}, {DataType::BOOL});
        case Arithmetic::Operation::BitwiseAnd:
        case Arithmetic::Operation::BitwiseOr:
        case Arithmetic::Operation::BitwiseXor:
            return check_types({first, second}, {DataType::U8});
        case Arithmetic::Operation::Power:
            return first.operand->type == DataType::F16 ? check_same_type(first, second)
                                                        : check_numbers({first, second});
        default:
            TIDEPOOL_TRY(check_numbers_or_fp16({first}));
            return check_same_type(first, second);
    }
}

Status check_scale(Arithmetic::Operation operation, float scale)
{
    TIDEPOOL_RETURN_ERROR_IF(!std::isfinite(scale), "the scale is {} but must be finite", scale);
    TIDEPOOL_RETURN_ERROR_IF(scale != 1 && operation != Arithmetic::Operation::Multiply,
                             "the scale is {}, but only a product can be scaled", scale);
    return {};
}

Status check_operand_type(Unary::Operation operation, const NamedOperand &input)
{
    switch (operation)
    {
        case Unary::Operation::Negate:
        case Unary::Operation::Absolute:
            return check_numbers_or_fp16({input});
        case Unary::Operation::IsNaN:
            return check_types({input}, {DataType::F32});
        case Unary::Operation::Not:
            return check_types({input}, {DataType::BOOL});
        case Unary::Operation::BitwiseNot:
            return check_types({input}, {DataType::U8});
        default:
            return check_float({input});
    }
}
} // namespace

Result<DataType> Arithmetic::infer_types(const TensorDesc &input1, const TensorDesc &input2) const
{
    TIDEPOOL_TRY(check_operand_types(*this, {"input1", &input1}, {"input2", &input2}));
    return input1.type;
}

Result<Dims> Arithmetic::infer_shapes(const TensorDesc &input1, const TensorDesc &input2) const
{
    TIDEPOOL_TRY(check_scale(operation, scale));
    return infer_broadcast_shape(input1, input2);
}

Result<IntegerBinary::Division> IntegerBinary::compute_division() const
{
    constexpr int max_shift = 15;
    // A program may write 1/255 to a few digits.
    constexpr float tolerance = 1e-5f;

    TIDEPOOL_TRY(check_scale(operation, scale));
    const bool is_nearest = rounding != RoundingPolicy::TO_ZERO;
    if (std::abs(scale - 1.0f / UINT8_MAX) < tolerance)
    {
        return Division{.is_by_255 = true, .bias = is_nearest ? UINT8_MAX / 2 : 0};
    }
    int        exponent        = 0;
    const bool is_power_of_two = std::frexp(scale, &exponent) == 0.5f;
    const int  shift           = 1 - exponent;
    TIDEPOOL_RETURN_ERROR_IF(
        !is_power_of_two || shift < 0 || shift > max_shift,
        "the scale is {}, but for plain integers must be 1/255 or 1/2^n, with n from 0 to {}", scale,
        max_shift);
    const int parity = rounding == RoundingPolicy::TO_NEAREST_EVEN && shift > 0 ? 1 : 0;
    return Division{false, shift, is_nearest ? (1 << shift) / 2 - parity : 0, parity};
}

Result<DataType> IntegerBinary::infer_types(const TensorDesc &input1, const TensorDesc &input2) const
{
    using enum DataType;
    const NamedOperand first{"input1", &input1};
    const TensorDesc   output{type};
    TIDEPOOL_TRY(check_types({first}, {U8, S16, S32}));
    TIDEPOOL_TRY(check_same_type(first, {"input2", &input2}));
    TIDEPOOL_TRY(input1.type == U8 && type == S16 ? Status() : check_same_type(first, {"output", &output}));
    return type;
}

Result<Dims> IntegerBinary::infer_shapes(const TensorDesc &input1, const TensorDesc &input2) const
{
    TIDEPOOL_TRY(compute_division());
    return infer_broadcast_shape(input1, input2);
}

Result<DataType> Comparison::infer_types(const TensorDesc &input1, const TensorDesc &input2) const
{
    const NamedOperand first{"input1", &input1};
    TIDEPOOL_TRY(input1.type == DataType::S16    ? Status()
                 : operation == Operation::Equal ? check_numbers_or_bool({first})
                                                 : check_numbers({first}));
    TIDEPOOL_TRY(check_same_type(first, {"input2", &input2}));
    return gives_masks ? DataType::U8 : DataType::BOOL;
}

Result<Dims> Comparison::infer_shapes(const TensorDesc &input1, const TensorDesc &input2) const
{
    return infer_broadcast_shape(input1, input2);
}

Result<DataType> Unary::infer_types(const TensorDesc &input) const
{
    TIDEPOOL_TRY(check_operand_type(operation, {"input", &input}));
    return operation == Operation::IsNaN ? DataType::BOOL : input.type;
}

Result<DataType> Select::infer_types(const TensorDesc &condition, const TensorDesc &if_true,
                                     const TensorDesc &if_false) const
{
    const NamedOperand first{"the first choice", &if_true};
    TIDEPOOL_TRY(check_types({{"the condition", &condition}}, {DataType::BOOL}));
    TIDEPOOL_TRY(check_elements({first}));
    TIDEPOOL_TRY(check_same_type(first, {"the second choice", &if_false}));
    return if_true.type;
}

Result<Dims> Select::infer_shapes(const TensorDesc &condition, const TensorDesc &if_true,
                                  const TensorDesc &if_false) const
{
    TIDEPOOL_ASSIGN_OR_RETURN(
        const Dims shape, infer_broadcast_shape(if_true, if_false, "the first choice and the second choice"));
    return infer_broadcast_shape(condition, {if_true.type, shape}, "the condition and the choices");
}

Result<DataType> Cast::infer_types(const TensorDesc &input, const TensorDesc *like) const
{
    using enum DataType;
    const TensorDesc output{like != nullptr ? like->type : type};
    TIDEPOOL_TRY(check_types({{"input", &input}, {"output", &output}},
                             {F32, F16, U8, S8, U16, S16, U32, S32, S64, BOOL, QASYMM8, QASYMM8_SIGNED,
                              QSYMM8, QSYMM8_PER_CHANNEL}));
    return output.type;
}
} // namespace arm_compute::ops
