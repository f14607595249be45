#include "src/core/operators/Attention.h"

#include "src/core/operators/Checks.h"

namespace arm_compute::ops
{
Result<DataType> Attention::infer_types(const TensorDesc &queries, const TensorDesc &keys,
                                        const TensorDesc &values, const TensorDesc *mask,
                                        const TensorDesc *condition, const TensorDesc *factor1,
                                        const TensorDesc *factor2) const
{
    TIDEPOOL_TRY(check_float({{"the queries", &queries},
                              {"the keys", &keys},
                              {"the values", &values},
                              {"the mask", mask},
                              {"a factor", factor1},
                              {"a factor", factor2}}));
    TIDEPOOL_TRY(check_types({{"the condition", condition}}, {DataType::BOOL}));
    return queries.type;
}

Result<Dims> Attention::infer_shapes(const TensorDesc &queries, const TensorDesc &keys,
                                     const TensorDesc &values, const TensorDesc *mask,
                                     const TensorDesc *condition, const TensorDesc *factor1,
                                     const TensorDesc *factor2) const
{
    const int rank = queries.rank();

    TIDEPOOL_TRY(check_rank({"the queries", &queries}, 2));
    TIDEPOOL_RETURN_ERROR_IF(axis != -1 && axis != rank - 1,
                             "the softmax is along axis {}, which is not the last", axis);

    const Dims batch                 = queries.shape.slice(0, rank - 2);
    const auto broadcasts_over_batch = [&](const TensorDesc &operand)
    { return operand.rank() == rank && broadcasts_to(operand.shape.slice(0, rank - 2), batch); };
    TIDEPOOL_RETURN_ERROR_IF(!broadcasts_over_batch(keys) || !broadcasts_over_batch(values) ||
                                 keys.shape[-2] != queries.shape[-1] || values.shape[-2] != keys.shape[-1] ||
                                 keys.element_count() == 0,
                             "the keys and the values do not fit the queries, or are empty");

    Dims shape = queries.shape;
    shape[-1]  = keys.shape[-1];
    for (const TensorDesc *operand : {mask, condition})
    {
        TIDEPOOL_RETURN_ERROR_IF(
            operand != nullptr && (operand->rank() == 0 || operand->rank() > rank ||
                                   operand->shape[-1] != shape[-1] || !broadcasts_to(operand->shape, shape)),
            "a mask of {} does not have the rows of scores of {}", operand->shape, shape);
    }
    for (const TensorDesc *factor : {factor1, factor2})
    {
        TIDEPOOL_RETURN_ERROR_IF(factor != nullptr && (factor->element_count() != 1 || factor->rank() > rank),
                                 "a factor is {} but must be a single value", factor->shape);
    }
    shape[-1] = values.shape[-1];
    return shape;
}

StrideConstraint Attention::get_stride_constraint(std::size_t operand) const
{
    return operand == keys_input || operand == values_input || operand == condition_input
               ? StrideConstraint::Any
               : StrideConstraint::InnermostContiguous;
}

double Attention::count_flops_per_output(TensorDescs operands) const
{
    const Dims &keys  = operands[keys_input].shape;
    const auto  width = static_cast<double>(operands[values_input].shape[-1]);
    return 2 * static_cast<double>(keys[-1]) * (1 + static_cast<double>(keys[-2]) / width);
}
} // namespace arm_compute::ops
