#include "src/core/operators/Parameters.h"

namespace arm_compute::ops
{
Index get_integer(const TensorDesc &parameter, Index index)
{
    return parameter.type == DataType::S64 ? static_cast<const std::int64_t *>(parameter.values)[index]
                                           : static_cast<const std::int32_t *>(parameter.values)[index];
}

Result<Index> read_integer(const NamedOperand &parameter)
{
    TIDEPOOL_TRY(check_indices({parameter}));
    TIDEPOOL_TRY(check_one_element(parameter));
    return get_integer(*parameter.operand, 0);
}

Result<Dims> read_integer_list(const NamedOperand &parameter)
{
    TIDEPOOL_TRY(check_indices({parameter}));
    TIDEPOOL_TRY(check_rank(parameter, 0, 1));
    const Index count = parameter.operand->element_count();
    TIDEPOOL_RETURN_ERROR_IF(count > max_rank, "{} has {} values, but a tensor has at most {} axes",
                             parameter.name, count, max_rank);
    Dims values;
    for (Index index = 0; index < count; ++index)
    {
        values.push_back(get_integer(*parameter.operand, index));
    }
    return values;
}

Result<int> resolve_axis(Index axis, int rank)
{
    TIDEPOOL_RETURN_ERROR_IF(axis < -rank || axis >= rank, "there is no axis {} in a tensor of rank {}", axis,
                             rank);
    return static_cast<int>(axis < 0 ? axis + rank : axis);
}

Result<Dims> resolve_axes(const Dims &axes, int rank)
{
    Dims resolved;
    for (const Index signed_axis : axes)
    {
        TIDEPOOL_ASSIGN_OR_RETURN(const int axis, resolve_axis(signed_axis, rank));
        TIDEPOOL_RETURN_ERROR_IF(resolved.contains(axis), "axis {} is named twice", axis);
        resolved.push_back(axis);
    }
    return resolved;
}

Dims make_axis_list(int rank)
{
    Dims axes = Dims::filled(rank, 0);
    std::iota(axes.begin(), axes.end(), 0);
    return axes;
}
} // namespace arm_compute::ops
