#include "src/executor/StrideConstraints.h"

namespace arm_compute
{
namespace
{
constexpr int channels_from_end = 3;

/// Whether `predicate(stride, axis)` holds for any axis with more than one element.
template <typename Predicate>
bool has_stride_where(const TensorDesc &operand, const Predicate &predicate)
{
    for (int axis = 0; axis < operand.rank(); ++axis)
    {
        if (operand.shape[axis] > 1 && predicate(operand.strides[axis], axis))
        {
            return true;
        }
    }
    return false;
}

bool is_contiguous_along(const TensorDesc &operand, int axis_from_end)
{
    return operand.rank() < axis_from_end || operand.shape[-axis_from_end] <= 1 ||
           operand.strides[-axis_from_end] == 1;
}
} // namespace

bool satisfies_constraint(const TensorDesc &operand, StrideConstraint constraint)
{
    switch (constraint)
    {
        case StrideConstraint::InnermostContiguous:
            return is_contiguous_along(operand, 1);
        case StrideConstraint::ChannelsContiguous:
            return is_contiguous_along(operand, channels_from_end);
        case StrideConstraint::Dense:
            return is_dense(operand);
        default:
            return true;
    }
}

TensorDesc make_constrained_desc(DataType type, const Dims &shape, StrideConstraint constraint)
{
    TensorDesc operand = make_dense(type, shape);
    if (constraint == StrideConstraint::ChannelsContiguous && shape.size() >= channels_from_end)
    {
        const Index channels                = shape[-channels_from_end];
        operand.strides[-channels_from_end] = 1;
        operand.strides[-2] *= channels;
        operand.strides[-1] = channels;
    }
    return operand;
}

std::optional<TensorDesc> try_make_view(const StridedView &view)
{
    if (has_stride_where(view.source, [](Index stride, int) { return stride < 0; }))
    {
        return std::nullopt;
    }
    return reshaped(view.source, view.shape);
}

bool is_broadcast(const TensorDesc &operand)
{
    return has_stride_where(operand, [](Index stride, int) { return stride == 0; });
}

bool have_same_strides(const TensorDesc &lhs, const TensorDesc &rhs)
{
    return !has_stride_where(lhs, [&](Index stride, int axis) { return stride != rhs.strides[axis]; });
}
} // namespace arm_compute
