#include "src/core/operators/Normalization.h"

#include "src/core/operators/Parameters.h"

#include <cmath>

namespace arm_compute::ops
{
namespace
{
Status check_epsilon(float epsilon)
{
    return epsilon >= 0 ? Status() : make_error("epsilon is {} but must not be negative", epsilon);
}

Status check_statistics(std::initializer_list<NamedOperand> statistics, Index count, float epsilon,
                        const char *unit = "channels")
{
    TIDEPOOL_TRY(check_epsilon(epsilon));
    return check_vectors(statistics, count, unit);
}

/// For an operator whose other operands, between the input and the output, are short vectors.
StrideConstraint get_vector_constraint(std::size_t operand, std::size_t output)
{
    return operand == 0 || operand == output ? StrideConstraint::Any : StrideConstraint::Dense;
}
} // namespace

Result<Dims> Softmax::infer_shapes(const TensorDesc &input) const
{
    TIDEPOOL_TRY(resolve_axis(axis, input.rank()));
    TIDEPOOL_RETURN_ERROR_IF(!std::isfinite(beta), "beta is {} but must be finite", beta);
    return input.shape;
}

Result<Dims> LocalResponseNormalization::infer_shapes(const TensorDesc &input) const
{
    TIDEPOOL_TRY(check_rank({"input", &input}, 4, 4));
    TIDEPOOL_RETURN_ERROR_IF(info.norm_size() % 2 == 0, "the normalization size is {} but must be odd",
                             info.norm_size());
    return input.shape;
}

Result<DataType> BatchNormalization::infer_types(const TensorDesc &input, const TensorDesc &mean,
                                                 const TensorDesc &var, const TensorDesc *beta,
                                                 const TensorDesc *gamma) const
{
    return infer_float_type(
        {{"input", &input}, {"mean", &mean}, {"var", &var}, {"beta", beta}, {"gamma", gamma}});
}

Result<Dims> BatchNormalization::infer_shapes(const TensorDesc &input, const TensorDesc &mean,
                                              const TensorDesc &var, const TensorDesc *beta,
                                              const TensorDesc *gamma) const
{
    TIDEPOOL_TRY(check_rank({"input", &input}, 2));
    TIDEPOOL_TRY(check_statistics({{"mean", &mean}, {"var", &var}, {"beta", beta}, {"gamma", gamma}},
                                  input.shape[channel_axis], epsilon));
    return input.shape;
}

StrideConstraint BatchNormalization::get_stride_constraint(std::size_t operand) const
{
    return get_vector_constraint(operand, 5);
}

Result<std::array<DataType, 2>> FuseBatchNormalization::infer_types(
    const TensorDesc &weights, const TensorDesc &mean, const TensorDesc &var, const TensorDesc *beta,
    const TensorDesc *gamma, const TensorDesc *bias) const
{
    TIDEPOOL_TRY(check_float({{"input_weights", &weights},
                              {"bn_mean", &mean},
                              {"bn_var", &var},
                              {"bn_beta", beta},
                              {"bn_gamma", gamma},
                              {"input_bias", bias}}));
    return std::array{weights.type, weights.type};
}

Result<std::array<Dims, 2>> FuseBatchNormalization::infer_shapes(
    const TensorDesc &weights, const TensorDesc &mean, const TensorDesc &var, const TensorDesc *beta,
    const TensorDesc *gamma, const TensorDesc *bias) const
{
    TIDEPOOL_TRY(check_rank({"input_weights", &weights}, 1));
    TIDEPOOL_TRY(check_statistics(
        {{"bn_mean", &mean}, {"bn_var", &var}, {"bn_beta", beta}, {"bn_gamma", gamma}, {"input_bias", bias}},
        weights.shape[0], epsilon));
    return std::array{weights.shape, mean.shape};
}

Result<std::array<DataType, 3>> LayerNormalization::infer_types(const TensorDesc &input,
                                                                const TensorDesc *scale,
                                                                const TensorDesc *bias) const
{
    TIDEPOOL_TRY(check_float({{"input", &input}, {"scale", scale}, {"bias", bias}}));
    return std::array{input.type, input.type, input.type};
}

Result<std::array<Dims, 3>> LayerNormalization::infer_shapes(const TensorDesc &input, const TensorDesc *scale,
                                                             const TensorDesc *bias) const
{
    TIDEPOOL_TRY(check_epsilon(epsilon));
    TIDEPOOL_TRY(check_rank({"the input", &input}, rank, rank != 0 ? rank : max_rank));
    TIDEPOOL_ASSIGN_OR_RETURN(const int first, resolve_axis(axis, input.rank()));
    for (const auto &[name, operand] : {NamedOperand{"scale", scale}, NamedOperand{"bias", bias}})
    {
        TIDEPOOL_RETURN_ERROR_IF(operand != nullptr && (operand->rank() > input.rank() ||
                                                        !broadcasts_to(operand->shape, input.shape)),
                                 "the {}, {}, does not broadcast to the input, {}", name, operand->shape,
                                 input.shape);
    }
    Dims reduced = input.shape;
    std::fill(reduced.begin() + first, reduced.end(), 1);
    return std::array{input.shape, reduced, reduced};
}

StrideConstraint LayerNormalization::get_stride_constraint(std::size_t operand) const
{
    // The elements that are normalized together are contiguous in the input and in the first output.
    return operand == 1 || operand == 2 ? StrideConstraint::Any
           : axis == -1 && operand <= 3 ? StrideConstraint::InnermostContiguous
                                        : StrideConstraint::Dense;
}

Result<DataType> GroupNormalization::infer_types(const TensorDesc &input, const TensorDesc *scale,
                                                 const TensorDesc *bias) const
{
    return infer_float_type({{"input", &input}, {"scale", scale}, {"bias", bias}});
}

Result<Dims> GroupNormalization::infer_shapes(const TensorDesc &input, const TensorDesc *scale,
                                              const TensorDesc *bias) const
{
    TIDEPOOL_TRY(check_rank({"input", &input}, 2));
    const Index channels = input.shape[channel_axis];
    TIDEPOOL_RETURN_ERROR_IF(groups && (*groups < 1 || channels % *groups != 0),
                             "the input's {} channels do not divide into {} groups", channels, *groups);
    TIDEPOOL_TRY(check_statistics({{"scale", scale}, {"bias", bias}},
                                  scales_groups ? groups.value_or(channels) : channels, epsilon,
                                  scales_groups ? "groups" : "channels"));
    return input.shape;
}

StrideConstraint GroupNormalization::get_stride_constraint(std::size_t operand) const
{
    return get_vector_constraint(operand, 3);
}
} // namespace arm_compute::ops
