#pragma once

#include "arm_compute/core/utils/DataTypeUtils.h"
#include "arm_compute/function_info/ActivationLayerInfo.h"
#include "src/core/OpSchema.h"

namespace arm_compute::ops
{
/// The operands of any matrix multiplication, as a batch of matrices. Row indices run through the whole
/// batch.
struct GemmOperands
{
    /// [M..., K...].
    TensorDesc lhs;
    int        k_axis_count = 1;
    /// [batch..., K, N]. If the whole batch shares one matrix, the batch is folded into M and `batch_count`
    /// is 1.
    TensorDesc rhs;
    Index      batch_count = 1;
    /// Each is [M..., N], or absent.
    TensorDesc output;
    TensorDesc addend;
    TensorDesc residual;
    /// The residual's index among the operands.
    std::optional<std::size_t> residual_operand;
};

/// activation(alpha * a * b + beta * c), for a [batch..., M, K] and b [batch..., K, N]. The batch axes of b,
/// and all the axes of c, broadcast.
struct Gemm
{
    float               alpha = 1;
    float               beta  = 1;
    ActivationLayerInfo activation;
    /// Whether the output's previous values are added to the result.
    bool accumulates = false;
    /// How many axes of a make up its M rows.
    int row_axes = 1;
    /// If not 0, the output has its rows as two axes, the outer of this extent.
    Index output_depth = 0;
    /// With packed weights, a back end may round both operands to bfloat16.
    bool allows_bfloat16 = false;
    /// Whether F16 weights may accompany F32 operands. Only the CPU implements this.
    bool allows_fp16_weights = false;

    /// The result as [batch..., M, N].
    Dims get_result_shape(const TensorDesc &a, const TensorDesc &b) const;

    Result<DataType> infer_types(const TensorDesc &a, const TensorDesc &b, const TensorDesc *c) const;
    Result<Dims>     infer_shapes(const TensorDesc &a, const TensorDesc &b, const TensorDesc *c) const;

    bool             may_overwrite(std::size_t input) const { return input == 2; }
    StrideConstraint get_stride_constraint(std::size_t operand) const
    {
        return operand > 2 ? StrideConstraint::InnermostContiguous : StrideConstraint::Any;
    }

    /// As [batch..., K, N].
    static TensorDesc view_as_rhs(const TensorDesc &b) { return b; }
    GemmOperands      get_gemm_operands(TensorDescs operands) const;
};

/// activation(alpha * a * b + beta * bias + residual), as NumPy multiplies: the batch axes broadcast both
/// ways, and a vector counts as a row on the left or a column on the right. The addends broadcast to the
/// result.
struct MatMul
{
    enum Input : std::size_t
    {
        lhs_input,
        rhs_input,
        bias_input,
        matmul_residual_input
    };

    float               alpha = 1;
    float               beta  = 1;
    ActivationLayerInfo activation;
    /// As for Gemm.
    bool allows_bfloat16 = false;
    /// Whether F16 weights may accompany F32 operands. Only the CPU implements this.
    bool allows_fp16_weights = false;

    Result<DataType> infer_types(const TensorDesc &a, const TensorDesc &b, const TensorDesc *bias,
                                 const TensorDesc *residual) const;
    Result<Dims>     infer_shapes(const TensorDesc &a, const TensorDesc &b, const TensorDesc *bias,
                                  const TensorDesc *residual) const;
    OpTraits         get_traits() const { return {.supports_fp16 = true, .accepts_residual = true}; }

    bool may_overwrite(std::size_t input) const { return input >= bias_input; }
    bool can_pack(std::size_t input, const TensorDesc &constant) const
    {
        return input == rhs_input && is_data_type_float(constant.type) && constant.rank() >= 2;
    }
    StrideConstraint get_stride_constraint(std::size_t operand) const
    {
        return operand < bias_input ? StrideConstraint::Any : StrideConstraint::InnermostContiguous;
    }
    double count_flops_per_output(TensorDescs operands) const
    {
        return 2 * static_cast<double>(operands[lhs_input].shape[-1]);
    }

    static TensorDesc view_as_rhs(const TensorDesc &b)
    {
        return b.rank() > 1 ? b : *reshaped(b, {b.shape[0], 1});
    }
    GemmOperands get_gemm_operands(TensorDescs operands) const;
};

/// Multiplies each row of the input by weights [outputs, inputs]. A row is the input's last axis or, where
/// that is shorter than the weights take, its last three.
struct FullyConnected
{
    static constexpr float alpha = 1;
    static constexpr float beta  = 1;

    ActivationLayerInfo activation;
    /// The order in which the weights take those three axes, each counted from the end.
    Dims flattening_order{-3, -2, -1};
    /// As for Gemm.
    bool allows_bfloat16 = false;
    /// Whether F16 weights may accompany F32 operands. Only the CPU implements this.
    bool allows_fp16_weights = false;

    /// The input as [M..., three axes that make up K].
    TensorDesc view_as_lhs(const TensorDesc &input, const TensorDesc &weights,
                           const TensorDesc *output) const;

    Result<DataType> infer_types(const TensorDesc &input, const TensorDesc &weights,
                                 const TensorDesc *biases) const;
    Result<Dims> infer_shapes(const TensorDesc &input, const TensorDesc &weights, const TensorDesc *biases,
                              const TensorDesc *output) const;

    static TensorDesc view_as_rhs(const TensorDesc &weights) { return permuted(weights, {1, 0}); }
    GemmOperands      get_gemm_operands(TensorDescs operands) const;
};
} // namespace arm_compute::ops
