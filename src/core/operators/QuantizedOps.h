// The quantized operators other than GEMMs. Quantization.h gives the rounding rules of their formulas, and
// Requantize.h makes each from its float counterpart.
#pragma once

#include "src/core/operators/Elementwise.h"
#include "src/core/operators/Pooling.h"
#include "src/core/operators/Quantization.h"
#include "src/core/operators/Resize.h"

namespace arm_compute::ops
{
/// Replaces each 8-bit element by its entry in `table`.
struct LookupTable
{
    alignas(16) std::array<std::uint8_t, 256> table{};
    DataType type = DataType::U8;

    Result<DataType> infer_types(const TensorDesc &input) const;
    Result<Dims>     infer_shapes(const TensorDesc &input) const { return input.shape; }
    bool             may_overwrite(std::size_t /*input*/) const { return true; }
};

/// The rounding of a formula of x = input1 - zero_points[0] and y = input2 - zero_points[1], where either
/// input may broadcast. The operands are U8 and S8 in any mixture, or all S16 with zero points of 0.
struct QuantizedBinary
{
    /// With a = float(x) * multipliers[0], b = float(y) * multipliers[1], and p = float(x * y) *
    /// multipliers[1].
    enum class Formula
    {
        Sum,        ///< a + b
        SquaredSum, ///< d * d * multipliers[1], where d = float(x) + float(y) * multipliers[0]
        Minimum,    ///< Of a and b.
        Maximum,    ///< Of a and b.
        Product,    ///< p
        Rectified   ///< x < 0 ? p : a
    };

    Formula                     formula = Formula::Sum;
    std::array<std::int32_t, 2> zero_points{};
    std::array<float, 2>        multipliers{};
    Rounding                    rounding{};

    Result<DataType> infer_types(const TensorDesc &input1, const TensorDesc &input2) const;
    Result<Dims>     infer_shapes(const TensorDesc &input1, const TensorDesc &input2) const;
    bool             may_overwrite(std::size_t /*input*/) const { return true; }
};

/// The output stage of pooling and resizing: the rounding of float(accumulator) * multiplier /
/// float(divisor). The accumulator sums the inputs minus their zero point, which lies within their type's
/// range.
struct RequantParams
{
    /// Keeps an accumulator within 32 bits.
    static constexpr Index max_divisor = 1 << 23;

    std::int32_t input_zero_point = 0;
    float        multiplier       = 1;
    Rounding     rounding{};
};

/// For MAX the accumulator is the maximum input, and a window that holds only padding gives the minimum
/// output. For AVG it is the sum, and the divisor is the number of counted taps, or 1 if there are none.
struct QuantizedPooling
{
    Pooling       float_op;
    RequantParams requant_params;

    Result<DataType> infer_types(const TensorDesc &input) const;
    Result<Dims>     infer_shapes(const TensorDesc &input) const;
    StrideConstraint get_stride_constraint(std::size_t operand) const
    {
        return float_op.get_stride_constraint(operand);
    }
    double count_flops_per_output(TensorDescs operands) const
    {
        return float_op.count_flops_per_output(operands);
    }
};

/// The accumulator is a sum with integer weights, each the product of one for each axis, and the divisor is
/// the sum of the weights. `float_op.border` is a quantized input value.
struct QuantizedResize
{
    /// The sum of a bilinear filter's weights along one axis.
    static constexpr Index unit = 2048;

    /// As Resize::Taps.
    struct Taps
    {
        Index        first;
        Index        count;
        std::int32_t first_weight;
        std::int32_t later_weight;
    };

    Resize        float_op;
    RequantParams requant_params;

    /// A bilinear filter's second weight is its fraction times `unit`, rounded with ties up. All other
    /// weights are 1.
    Taps compute_taps(Index position, Index input_size, Index output_size) const;

    Result<DataType> infer_types(const TensorDesc &input) const;
    Result<Dims>     infer_shapes(const TensorDesc &input, const TensorDesc *output) const;
};

/// Along `axis`, each input's term is `terms[distance from the maximum]`, or from the minimum if
/// `is_reversed`. The output is the rounding of float(term) * (multiplier / float(sum of the terms)), with an
/// exact sum.
struct QuantizedSoftmax
{
    std::array<std::uint32_t, 256> terms{};
    bool                           is_reversed = false;
    /// A negative one counts from the end.
    int      axis       = 0;
    float    multiplier = 1;
    Rounding rounding{};

    Result<DataType> infer_types(const TensorDesc &input) const;
    Result<Dims>     infer_shapes(const TensorDesc &input) const;
    bool             may_overwrite(std::size_t /*input*/) const { return true; }
};
} // namespace arm_compute::ops
