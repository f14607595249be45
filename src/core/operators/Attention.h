#pragma once

#include "src/core/OpSchema.h"

namespace arm_compute::ops
{
/// softmax(scores) * values, for queries [batch..., M, D], keys [batch..., D, N] and values [batch..., N, E]
/// of one rank. The batch axes of the keys and the values broadcast to those of the queries.
///
/// The scores are queries * keys, times `scale` and the two factors, which have one element each. Then
/// `fill_value` replaces each score whose BOOL in `condition` equals `replaces_where`, and then `mask` is
/// added. Those two broadcast to the scores, along all but the last axis.
struct Attention
{
    enum Input : std::size_t
    {
        queries_input,
        keys_input,
        values_input,
        mask_input,
        condition_input,
        first_factor_input
    };

    float scale          = 1;
    float fill_value     = 0;
    bool  replaces_where = true;
    /// A row of the softmax that is NaN, as when all of it is masked, counts as zeros.
    bool zeroes_undefined_rows = false;
    /// The softmax's axis as the model gives it, which must prove to be the last.
    int axis = -1;

    Result<DataType> infer_types(const TensorDesc &queries, const TensorDesc &keys, const TensorDesc &values,
                                 const TensorDesc *mask, const TensorDesc *condition,
                                 const TensorDesc *factor1, const TensorDesc *factor2) const;
    Result<Dims> infer_shapes(const TensorDesc &queries, const TensorDesc &keys, const TensorDesc &values,
                              const TensorDesc *mask, const TensorDesc *condition, const TensorDesc *factor1,
                              const TensorDesc *factor2) const;
    OpTraits     get_traits() const { return {.supports_fp16 = true}; }
    StrideConstraint get_stride_constraint(std::size_t operand) const;
    double           count_flops_per_output(TensorDescs operands) const;
};
} // namespace arm_compute::ops
