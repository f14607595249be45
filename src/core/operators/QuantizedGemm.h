#pragma once

#include "src/core/operators/Deconvolution.h"
#include "src/core/operators/MatMul.h"
#include "src/core/operators/OperatorList.h"
#include "src/core/operators/Quantization.h"

namespace arm_compute::ops
{
/// The inputs of a QuantizedGemm after those that ConvolutionInput names: input, weights and biases.
enum IntegerInput : std::size_t
{
    input_zero_point_input = biases_input + 1,
    weight_zero_points_input,
    multipliers_input,
    output_zero_point_input,
    integer_input_count
};

/// A convolution or a matrix product of U8 or S8 operands, in any mixture, with the geometry of `float_op`.
///
/// The sum of (input - input zero point) * (weight - weight zero point), plus an S32 bias, is accumulated in
/// 32 bits, which wrap. An S32 output is that accumulator. Otherwise it is converted to float and scaled by
/// the multiplier. An F32 output is that value, plus an F32 bias, through the activation of `float_op`. An
/// 8-bit output is that value rounded, plus the output zero point, clamped to `bounds`.
///
/// All inputs after the weights are optional, and of rank 0 or 1. The zero points are U8, S8 or S32. The
/// biases have a value for each output channel, and the weight zero points and the multipliers have that many
/// or one. A convolution pads with the input zero point, and its zero points lie within the ranges of their
/// operands' types. A deconvolution has one group.
template <typename FloatOp>
struct QuantizedGemm
{
    static constexpr bool is_convolution = requires { &FloatOp::window; };

    /// The operands at the indices that `float_op` uses, with no bias or residual.
    struct FloatOperands
    {
        operator TensorDescs() const { return storage; }

        std::array<TensorDesc,
                   std::is_same_v<FloatOp, Convolution> || std::is_same_v<FloatOp, MatMul> ? 5 : 4>
            storage;
    };

    FloatOp      float_op;
    DataType     type = DataType::S32;
    IntegerRange bounds{};
    /// Whether the output's quantization differs from the input's, which rules out running in place.
    bool changes_quantization = false;

    static Index         count_output_channels(const TensorDesc &weights);
    static FloatOperands get_float_operands(TensorDescs operands);

    OpSchema::Arity  get_arity() const { return {integer_input_count, 1}; }
    Result<DataType> infer_types(TensorDescs inputs) const;
    OpTraits get_traits() const { return {.is_convolution = is_convolution, .is_quantized_gemm = true}; }
    Status   infer(TensorDescs operands, std::span<TensorDesc> inferred) const;
    bool     may_overwrite(std::size_t input) const;
    bool     can_pack(std::size_t input, const TensorDesc &constant) const;
    StrideConstraint get_stride_constraint(std::size_t operand) const;
    double           count_flops_per_output(TensorDescs operands) const;
};
} // namespace arm_compute::ops
