#include "src/core/operators/MatMul.h"

#include "src/core/operators/Parameters.h"

namespace arm_compute::ops
{
namespace
{
/// `result_shape` is [batch..., M, N].
GemmOperands make_operands_with_rhs(const TensorDesc &rhs, const Dims &result_shape)
{
    GemmOperands gemm_operands;
    gemm_operands.rhs = rhs;
    if (rhs.shape.slice(0, rhs.rank() - 2).product() > 1)
    {
        Dims shape                = result_shape;
        shape[-2]                 = rhs.shape[-2];
        gemm_operands.rhs         = broadcast(rhs, shape);
        gemm_operands.batch_count = result_shape.slice(0, result_shape.size() - 2).product();
    }
    return gemm_operands;
}

TensorDesc broadcast_if_present(const TensorDesc &addend, const Dims &shape)
{
    return addend.is_present() ? broadcast(addend, shape) : addend;
}
} // namespace

GemmOperands Gemm::get_gemm_operands(TensorDescs operands) const
{
    const Dims        result_shape  = get_result_shape(operands[0], operands[1]);
    const TensorDesc &c             = operands[2];
    GemmOperands      gemm_operands = make_operands_with_rhs(operands[1], result_shape);
    gemm_operands.lhs               = operands[0];
    gemm_operands.output            = operands.back();
    gemm_operands.addend =
        broadcast_if_present(c, broadcasts_to(c.shape, result_shape) ? result_shape : operands.back().shape);
    if (accumulates)
    {
        gemm_operands.residual         = operands.back();
        gemm_operands.residual_operand = operands.size() - 1;
    }
    return gemm_operands;
}

GemmOperands MatMul::get_gemm_operands(TensorDescs operands) const
{
    const TensorDesc &a = operands[lhs_input];
    const TensorDesc &b = operands[rhs_input];
    // The result for a vector operand lacks an axis that the matrix form needs.
    const Dims &result = operands.back().shape;
    Dims result_shape  = result.slice(0, result.size() - (a.rank() > 1 ? 1 : 0) - (b.rank() > 1 ? 1 : 0));
    result_shape.push_back(a.rank() > 1 ? a.shape[-2] : 1);
    Dims rows = result_shape;
    rows.push_back(a.shape[-1]);
    result_shape.push_back(b.rank() > 1 ? b.shape[-1] : 1);

    const auto view_as_result = [&](const TensorDesc &operand)
    { return operand.is_present() ? *reshaped(broadcast(operand, result), result_shape) : operand; };
    GemmOperands gemm_operands     = make_operands_with_rhs(view_as_rhs(b), result_shape);
    gemm_operands.lhs              = broadcast(a, rows);
    gemm_operands.output           = view_as_result(operands.back());
    gemm_operands.addend           = view_as_result(operands[bias_input]);
    gemm_operands.residual         = view_as_result(operands[matmul_residual_input]);
    gemm_operands.residual_operand = matmul_residual_input;
    return gemm_operands;
}

GemmOperands FullyConnected::get_gemm_operands(TensorDescs operands) const
{
    GemmOperands gemm_operands;
    gemm_operands.lhs          = view_as_lhs(operands[0], operands[1], &operands.back());
    gemm_operands.k_axis_count = 3;
    gemm_operands.rhs          = view_as_rhs(operands[1]);
    gemm_operands.output       = operands.back();
    gemm_operands.addend       = broadcast_if_present(operands[2], gemm_operands.output.shape);
    return gemm_operands;
}

Dims Gemm::get_result_shape(const TensorDesc &a, const TensorDesc &b) const
{
    const int batch_rank = a.rank() - row_axes - 1;
    Dims      shape      = a.shape.slice(0, batch_rank);
    shape.push_back(a.shape.slice(batch_rank, a.rank() - 1).product_or_unknown());
    shape.push_back(b.shape[-1]);
    return shape;
}

Result<DataType> Gemm::infer_types(const TensorDesc &a, const TensorDesc &b, const TensorDesc *c) const
{
    return infer_float_type({{"a", &a}, {"b", &b}, {"c", c}}, allows_fp16_weights);
}

Result<Dims> Gemm::infer_shapes(const TensorDesc &a, const TensorDesc &b, const TensorDesc *c) const
{
    TIDEPOOL_RETURN_ERROR_IF(!are_extents_compatible(a.shape[-1], b.shape[-2]),
                             "a has {} columns but b has {} rows", a.shape[-1], b.shape[-2]);
    const Dims  result_shape = get_result_shape(a, b);
    const Index rows         = result_shape[-2];
    const Index columns      = result_shape[-1];
    Dims        shape        = result_shape.slice(0, result_shape.size() - 2);
    TIDEPOOL_RETURN_ERROR_IF(!broadcasts_to(b.shape.slice(0, b.rank() - 2), shape),
                             "b must have a's batches, or a single one");
    TIDEPOOL_RETURN_ERROR_IF(output_depth < 0 ||
                                 (output_depth > 0 && !is_extent_divisible(rows, output_depth)),
                             "an output depth of {} does not divide a's {} rows", output_depth, rows);
    if (output_depth > 0)
    {
        shape.push_back(output_depth);
    }
    shape.push_back(divide_extent(rows, std::max<Index>(output_depth, 1)));
    shape.push_back(columns);
    TIDEPOOL_RETURN_ERROR_IF(
        c != nullptr && !broadcasts_to(c->shape, result_shape) && !broadcasts_to(c->shape, shape),
        "c must be a vector of {} or a matrix of {} rows and {} columns", columns, rows, columns);
    return shape;
}

Result<DataType> MatMul::infer_types(const TensorDesc &a, const TensorDesc &b, const TensorDesc *bias,
                                     const TensorDesc *residual) const
{
    return infer_float_type({{"a", &a}, {"b", &b}, {"the bias", bias}, {"the residual", residual}},
                            allows_fp16_weights);
}

Result<Dims> MatMul::infer_shapes(const TensorDesc &a, const TensorDesc &b, const TensorDesc *bias,
                                  const TensorDesc *residual) const
{
    TIDEPOOL_TRY(check_rank({"a", &a}, 1));
    TIDEPOOL_TRY(check_rank({"b", &b}, 1));
    const Index b_rows = b.shape[b.rank() > 1 ? -2 : -1];
    TIDEPOOL_RETURN_ERROR_IF(!are_extents_compatible(a.shape[-1], b_rows),
                             "a has {} columns but b has {} rows", a.shape[-1], b_rows);
    const auto batch = [](const TensorDesc &operand)
    { return operand.shape.slice(0, std::max(operand.rank() - 2, 0)); };
    std::optional<Dims> shape = broadcast_shapes(batch(a), batch(b));
    TIDEPOOL_RETURN_ERROR_IF(!shape, "the batches {} and {} do not broadcast", batch(a), batch(b));
    if (a.rank() > 1)
    {
        shape->push_back(a.shape[-2]);
    }
    if (b.rank() > 1)
    {
        shape->push_back(b.shape[-1]);
    }
    for (const TensorDesc *addend : {bias, residual})
    {
        TIDEPOOL_RETURN_ERROR_IF(
            addend != nullptr && (addend->rank() > shape->size() || !broadcasts_to(addend->shape, *shape)),
            "an addend of {} does not broadcast to the product, which is {}", addend->shape, *shape);
    }
    return *shape;
}

TensorDesc FullyConnected::view_as_lhs(const TensorDesc &input, const TensorDesc &weights,
                                       const TensorDesc *output) const
{
    const Index k        = weights.shape[1];
    bool        flattens = input.shape.slice(input.rank() - 3, input.rank()).product() == k;
    if (flattens && input.shape[-1] == k && output != nullptr && output->shape.is_known())
    {
        // Both interpretations give the same values, in outputs of different shapes.
        flattens = !std::ranges::equal(output->shape.slice(0, output->rank() - 1),
                                       input.shape.slice(0, input.rank() - 1));
    }

    Dims       order = make_axis_list(input.rank() - (flattens ? 3 : 1));
    TensorDesc lhs   = permuted(input, order.append(flattens ? flattening_order : Dims{-1, -1, -1}));
    if (!flattens)
    {
        lhs.shape[-3] = 1;
        lhs.shape[-2] = 1;
    }
    return lhs;
}

Result<DataType> FullyConnected::infer_types(const TensorDesc &input, const TensorDesc &weights,
                                             const TensorDesc *biases) const
{
    return infer_float_type({{"input", &input}, {"weights", &weights}, {"biases", biases}},
                            allows_fp16_weights);
}

Result<Dims> FullyConnected::infer_shapes(const TensorDesc &input, const TensorDesc &weights,
                                          const TensorDesc *biases, const TensorDesc *output) const
{
    TIDEPOOL_TRY(check_vectors({{"biases", biases}}, weights.shape[0], "outputs"));
    const Index k              = weights.shape[1];
    const Index flattened_size = input.shape.slice(input.rank() - 3, input.rank()).product_or_unknown();
    TIDEPOOL_RETURN_ERROR_IF(!are_extents_compatible(input.shape[-1], k) &&
                                 !are_extents_compatible(flattened_size, k),
                             "weights take {} inputs but the input has rows of {}, or {} when flattened", k,
                             input.shape[-1], flattened_size);
    // Whether the input is flattened decides the position of every other axis.
    Dims shape = Dims::filled(input.rank() - 1, unknown_extent);
    if (input.shape.is_known() && k != unknown_extent)
    {
        const TensorDesc rows = view_as_lhs(input, weights, output);
        shape                 = rows.shape.slice(0, rows.rank() - 3);
    }
    shape.push_back(weights.shape[0]);
    return shape;
}
} // namespace arm_compute::ops
