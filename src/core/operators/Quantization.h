// Conversions between floats and quantized integers: float = scale * (integer - zero point).
//
// All the integer operators are defined to the bit. Each float operation in a formula is rounded to the
// nearest by itself, in the order written, and round() takes ties to even.
#pragma once

#include "src/core/operators/Parameters.h"

namespace arm_compute::ops
{
/// A clamp range for an integer result, in addition to that of its type.
struct IntegerRange
{
    /// The intersection with the range of `type`: U8, S8, S16 or S32.
    IntegerRange within(DataType type) const;

    std::int32_t min = INT32_MIN;
    std::int32_t max = INT32_MAX;
};

/// How a float becomes an integer: round(x) plus the zero point, clamped to `bounds`. NaN counts as 0.
struct Rounding
{
    DataType     type       = DataType::U8;
    std::int32_t zero_point = 0;
    IntegerRange bounds{};
};

/// The maximum magnitude of a zero point. The product of two differences then fits 32 bits.
constexpr std::int32_t max_zero_point = 32767;

/// Views a scale or a zero point, with one value or one for each index of `axis`, as an operand that
/// broadcasts to `input`. An absent one stays absent.
TensorDesc broadcast_along_axis(const TensorDesc &parameter, const TensorDesc &input, int axis);

/// round(input / scale) + zero, saturated, with NaN counting as 0. The input and the scale are F32. The zero
/// and the output are U8, S8 or S32, and the output has the zero's type if `type` is UNKNOWN. In S32 the
/// rounded quotient saturates at +-2^22.
struct Quantize
{
    DataType type = DataType::U8;
    /// A negative one counts from the end.
    int axis = 1;

    Result<DataType> infer_types(const TensorDesc &input, const TensorDesc &scale,
                                 const TensorDesc *zero_point) const;
    Result<Dims>     infer_shapes(const TensorDesc &input, const TensorDesc &scale,
                                  const TensorDesc *zero_point) const;
};

/// float(input - zero) * scale, for an input and a zero of U8, S8 or S32. The scale is F32.
struct Dequantize
{
    int axis = 1;

    Result<DataType> infer_types(const TensorDesc &input, const TensorDesc &scale,
                                 const TensorDesc *zero_point) const;
    Result<Dims>     infer_shapes(const TensorDesc &input, const TensorDesc &scale,
                                  const TensorDesc *zero_point) const;
    OpTraits         get_traits() const { return {.precision_input = 1}; }
};

/// Quantizes to U8 over the range from the input's minimum to its maximum, extended to include 0 and ignoring
/// NaN. The other outputs are scale = (max - min) / 255, or 1 if that is 0, and zero point = round(-min /
/// scale), as U8.
struct DynamicQuantize
{
    enum OperandIndex : std::size_t
    {
        data_input,
        data_output,
        scale_output,
        zero_point_output
    };

    Result<std::array<DataType, 3>> infer_types(const TensorDesc &input) const;
    Result<std::array<Dims, 3>>     infer_shapes(const TensorDesc &input) const;
    StrideConstraint get_stride_constraint(std::size_t /*operand*/) const { return StrideConstraint::Dense; }
};

/// An identity on scales that are not known until a run. The second input is the same tensor, whose values it
/// validates.
struct CheckedScales
{
    /// Whether there must be only one.
    bool is_single = false;

    Result<DataType>    infer_types(const TensorDesc &scales) const { return scales.type; }
    Result<StridedView> select(const TensorDesc &scales, const TensorDesc &values) const;
    InputUsage get_input_usage(std::size_t input) const { return get_data_then_parameters_usage(input); }
};

/// Checks that each scale is positive and finite. An error continues a sentence that names their tensor.
Status check_scales(std::span<const float> scales);
/// For a parameter of F32 or F16.
Status check_scales(const TensorDesc &scales, bool is_single);

/// ACL's methods of requantizing S32 accumulators, with x = input + bias. The bias, the multipliers and the
/// shifts are S32, with one value or one for each index of the last axis. The output is U8, S8 or S32,
/// clamped to `bounds`.
struct OutputStage
{
    enum class Method
    {
        /// ((x + offset) * multiplier) >> shift, in 32 bits that wrap. The shift is from 0 to 31.
        Integer,
        /// With y = (x * multiplier + 2^30) >> 31 in 64 bits, saturated: y / 2^shift, rounded with ties away
        /// from zero, plus the offset. The shift is from -31 to 31, and a negative one instead multiplies x,
        /// which saturates.
        FixedPoint,
        /// round(float(x) * real_multiplier) + offset. The rounded product saturates at +-2^22.
        Float
    };

    Method       method          = Method::Integer;
    std::int32_t offset          = 0;
    float        real_multiplier = 0;
    DataType     type            = DataType::U8;
    IntegerRange bounds{};

    Result<DataType> infer_types(const TensorDesc &input, const TensorDesc *bias,
                                 const TensorDesc &multipliers, const TensorDesc &shifts) const;
    Result<Dims> infer_shapes(const TensorDesc &input, const TensorDesc *bias, const TensorDesc &multipliers,
                              const TensorDesc &shifts) const;
};

/// The magnitude at which a rounded float saturates when it is converted to S32.
constexpr float max_rounded_value = 0x1p22f;
} // namespace arm_compute::ops
