#pragma once

#include "arm_compute/core/Rounding.h"
#include "arm_compute/function_info/ActivationLayerInfo.h"
#include "src/core/OpSchema.h"
#include "src/core/operators/Checks.h"

namespace arm_compute::ops
{
struct Activation
{
    ActivationLayerInfo activation;

    Result<DataType> infer_types(const TensorDesc &input) const { return infer_float_type(input); }
    Result<Dims>     infer_shapes(const TensorDesc &input) const { return input.shape; }
    OpTraits         get_traits() const { return {.supports_fp16 = true}; }
    bool             may_overwrite(std::size_t /*input*/) const { return true; }
};

/// activation(scale * (input1 op input2)), where either input may broadcast. The activation is for floats,
/// and the scale for multiplying floats. Integers wrap, and dividing one by zero gives 0.
struct Arithmetic
{
    enum class Operation
    {
        Add,
        Subtract,
        Multiply,
        Divide,            ///< Integers round towards zero.
        Power,             ///< The exponent may be of another type than the base and the result.
        Minimum,           ///< NaN if either is.
        Maximum,           ///< NaN if either is.
        Modulo,            ///< With the sign of the divisor.
        Remainder,         ///< With the sign of the dividend.
        PRelu,             ///< input1 < 0 ? input1 * input2 : input1
        SquaredDifference, ///< Floats only.
        And,               ///< BOOL only.
        Or,                ///< BOOL only.
        BitwiseAnd,        ///< U8 only.
        BitwiseOr,         ///< U8 only.
        BitwiseXor         ///< U8 only.
    };

    Operation           operation = Operation::Add;
    ActivationLayerInfo activation{};
    float               scale = 1;
    /// For the per-layer functions, which use IntegerBinary for integers so that they can saturate.
    bool is_float_only = false;

    Result<DataType> infer_types(const TensorDesc &input1, const TensorDesc &input2) const;
    Result<Dims>     infer_shapes(const TensorDesc &input1, const TensorDesc &input2) const;
    OpTraits         get_traits() const { return {.supports_fp16 = true}; }
    bool             may_overwrite(std::size_t /*input*/) const { return true; }
};

/// A sum, difference, product, minimum, maximum or squared difference of U8, S16 or S32, computed exactly and
/// then converted to `type`. That is the inputs' type, or S16 for U8 inputs. Either input may broadcast.
struct IntegerBinary
{
    /// The magnitude m of a product becomes (m + bias) / 255, or else (m + bias + (m >> shift & parity)) >>
    /// shift.
    struct Division
    {
        bool         is_by_255 = false;
        std::int32_t shift     = 0;
        std::int32_t bias      = 0;
        std::int32_t parity    = 0;
    };

    Arithmetic::Operation operation = Arithmetic::Operation::Add;
    DataType              type      = DataType::S32;
    /// Otherwise it wraps. A squared difference must saturate.
    bool saturates = true;
    /// For Multiply: 1/255, or a power of two from 1 down to 1/32768.
    float          scale    = 1;
    RoundingPolicy rounding = RoundingPolicy::TO_ZERO;

    Result<Division> compute_division() const;

    Result<DataType> infer_types(const TensorDesc &input1, const TensorDesc &input2) const;
    Result<Dims>     infer_shapes(const TensorDesc &input1, const TensorDesc &input2) const;
    bool             may_overwrite(std::size_t /*input*/) const { return true; }
};

/// A BOOL for each pair of elements, where either input may broadcast.
struct Comparison
{
    enum class Operation
    {
        Equal,
        NotEqual,
        Less,
        LessOrEqual
    };

    Operation operation = Operation::Equal;
    /// The output is U8 instead, with 255 for true.
    bool gives_masks = false;

    Result<DataType> infer_types(const TensorDesc &input1, const TensorDesc &input2) const;
    Result<Dims>     infer_shapes(const TensorDesc &input1, const TensorDesc &input2) const;
};

struct Unary
{
    enum class Operation
    {
        Negate,   ///< Accepts integers too.
        Absolute, ///< Accepts integers too.
        SquareRoot,
        Reciprocal,
        Exponential,
        Logarithm,
        Sine,
        Cosine,
        Floor,
        Ceiling,
        Round, ///< Ties go to even.
        Erf,
        ReciprocalRoot,
        IsNaN,     ///< Gives BOOL.
        Not,       ///< BOOL only.
        BitwiseNot ///< U8 only.
    };

    Operation operation = Operation::Negate;

    Result<DataType> infer_types(const TensorDesc &input) const;
    Result<Dims>     infer_shapes(const TensorDesc &input) const { return input.shape; }
    OpTraits         get_traits() const { return {.supports_fp16 = operation != Operation::IsNaN}; }
    bool             may_overwrite(std::size_t /*input*/) const { return true; }
};

/// condition ? if_true : if_false, where all three may broadcast.
struct Select
{
    Result<DataType> infer_types(const TensorDesc &condition, const TensorDesc &if_true,
                                 const TensorDesc &if_false) const;
    Result<Dims>     infer_shapes(const TensorDesc &condition, const TensorDesc &if_true,
                                  const TensorDesc &if_false) const;
    OpTraits         get_traits() const { return {.supports_fp16 = true, .precision_input = 2}; }
    bool             may_overwrite(std::size_t input) const { return input > 0; }
};

/// Converts to `type`, or to the type of `like`. Floats round towards zero and saturate, with 0 for NaN.
/// Integers wrap, unless it saturates.
struct Cast
{
    DataType type      = DataType::UNKNOWN;
    bool     saturates = false;
    /// For the casts from F32 to F16 that Precision::Float16 inserts, which exist only on OpenCL: a finite
    /// value beyond the range of F16 becomes +-65504.
    bool preserves_finiteness = false;

    Result<DataType> infer_types(const TensorDesc &input, const TensorDesc *like) const;
    Result<Dims>     infer_shapes(const TensorDesc &input, const TensorDesc     */*like*/) const
    {
        return input.shape;
    }
    OpTraits   get_traits() const { return {.precision_input = 1}; }
    bool       may_overwrite(std::size_t input) const { return input == 0; }
    InputUsage get_input_usage(std::size_t input) const
    {
        return input == 0 ? InputUsage::Data : InputUsage::Metadata;
    }
};
} // namespace arm_compute::ops
