#include "src/core/operators/Reduction.h"

namespace arm_compute::ops
{
namespace
{
Dims get_reduced_shape(const Dims &shape, const Dims &axes, bool keeps_axes)
{
    Dims reduced;
    for (int axis = 0; axis < shape.size(); ++axis)
    {
        if (keeps_axes || !axes.contains(axis))
        {
            reduced.push_back(axes.contains(axis) ? 1 : shape[axis]);
        }
    }
    return reduced;
}
} // namespace

Result<Dims> Reduce::resolve_reduced_axes(const TensorDesc &input, const TensorDesc *axes) const
{
    if (has_values(axes))
    {
        TIDEPOOL_ASSIGN_OR_RETURN(const Dims axis_list, read_integer_list({"axes", axes}));
        return resolve_axes(axis_list, input.rank());
    }
    if (default_axes == Default::SpatialAxes)
    {
        TIDEPOOL_TRY(check_rank({"input", &input}, 2));
        return make_axis_list(input.rank()).slice(2, input.rank());
    }
    return make_axis_list(default_axes == Default::AllAxes ? input.rank() : 0);
}

Result<DataType> Reduce::infer_types(const TensorDesc &input, const TensorDesc *axes) const
{
    const bool accepts_bool = operation == Operation::Minimum || operation == Operation::Maximum;
    TIDEPOOL_TRY(accepts_bool ? check_elements({{"input", &input}})
                              : check_numbers_or_fp16({{"input", &input}}));
    TIDEPOOL_TRY(check_indices({{"axes", has_values(axes) ? axes : nullptr}}));
    return input.type;
}

Result<Dims> Reduce::infer_shapes(const TensorDesc &input, const TensorDesc *axes) const
{
    TIDEPOOL_ASSIGN_OR_RETURN(const Dims reduced, resolve_reduced_axes(input, axes));
    return get_reduced_shape(input.shape, reduced, keeps_axes);
}

Result<DataType> ArgMinMax::infer_types(const TensorDesc &input) const
{
    TIDEPOOL_TRY(check_numbers({{"input", &input}}));
    return DataType::S64;
}

Result<Dims> ArgMinMax::infer_shapes(const TensorDesc &input) const
{
    TIDEPOOL_ASSIGN_OR_RETURN(const int resolved, resolve_axis(axis, input.rank()));
    TIDEPOOL_RETURN_ERROR_IF(input.shape[axis] == 0, "axis {} has no elements to choose from", axis);
    return get_reduced_shape(input.shape, {resolved}, keeps_axis);
}

Result<DataType> CumSum::infer_types(const TensorDesc &input, const TensorDesc &axis) const
{
    TIDEPOOL_TRY(check_numbers({{"input", &input}}));
    TIDEPOOL_TRY(check_indices({{"axis", &axis}}));
    return input.type;
}

Result<Dims> CumSum::infer_shapes(const TensorDesc &input, const TensorDesc &axis) const
{
    TIDEPOOL_ASSIGN_OR_RETURN(const Index signed_axis, read_integer({"axis", &axis}));
    TIDEPOOL_TRY(resolve_axis(signed_axis, input.rank()));
    return input.shape;
}

Result<std::array<DataType, 2>> TopK::infer_types(const TensorDesc &input, const TensorDesc &k) const
{
    TIDEPOOL_TRY(check_numbers({{"input", &input}}));
    TIDEPOOL_TRY(check_indices({{"k", &k}}));
    return std::array{input.type, DataType::S64};
}

Result<std::array<Dims, 2>> TopK::infer_shapes(const TensorDesc &input, const TensorDesc &k) const
{
    TIDEPOOL_TRY(resolve_axis(axis, input.rank()));
    TIDEPOOL_ASSIGN_OR_RETURN(const Index count, read_integer({"k", &k}));
    TIDEPOOL_RETURN_ERROR_IF(count < 0 || count > input.shape[axis],
                             "k is {} but must be from 0 to {}, the extent of axis {}", count,
                             input.shape[axis], axis);
    Dims shape  = input.shape;
    shape[axis] = count;
    return std::array{shape, shape};
}
} // namespace arm_compute::ops
