#include "src/core/TensorDesc.h"

#include "arm_compute/core/utils/DataTypeUtils.h"
#include "src/core/Saturating.h"

namespace arm_compute
{
std::string format_shape(std::span<const Index> shape)
{
    return shape.empty() ? "scalar"
                         : join_text(shape, "x", [](Index extent) { return std::to_string(extent); });
}

std::string to_string(const Dims &shape)
{
    return format_shape(shape);
}

Index TensorDesc::element_size() const
{
    return static_cast<Index>(data_size_from_type(type));
}

TensorDesc make_dense(DataType type, const Dims &shape)
{
    TensorDesc operand{type, shape, shape};
    // Unsigned, because an inferred shape is checked against the size limit only after it is described.
    std::uint64_t stride = 1;
    for (int axis = shape.size() - 1; axis >= 0; --axis)
    {
        operand.strides[axis] = static_cast<Index>(stride);
        stride *= shape[axis];
    }
    return operand;
}

TensorDesc make_dense_like(const TensorDesc &operand)
{
    return make_dense_in_order(operand.type, operand.shape, get_memory_order(operand));
}

TensorDesc make_dense_in_order(DataType type, const Dims &shape, const Dims &order)
{
    TensorDesc    operand{type, shape, shape};
    std::uint64_t stride = 1;
    for (int index = order.size() - 1; index >= 0; --index)
    {
        operand.strides[order[index]] = static_cast<Index>(stride);
        stride *= shape[order[index]];
    }
    return operand;
}

bool is_dense(const TensorDesc &operand)
{
    Index stride = 1;
    for (int axis = operand.rank() - 1; axis >= 0; --axis)
    {
        if (operand.shape[axis] != 1 && operand.strides[axis] != stride)
        {
            return operand.element_count() == 0;
        }
        stride *= operand.shape[axis];
    }
    return true;
}

std::size_t compute_size_bytes(DataType type, std::span<const Index> shape)
{
    std::size_t bytes = data_size_from_type(type);
    for (const Index extent : shape)
    {
        bytes = saturating_multiply(bytes, std::max<Index>(extent, 1));
    }
    return bytes;
}

Dims get_memory_order(const TensorDesc &operand)
{
    const auto get_sort_stride = [&](Index axis)
    { return operand.strides[axis] != 0 ? operand.strides[axis] : INT64_MAX; };
    Dims order;
    for (int axis = 0; axis < operand.rank(); ++axis)
    {
        order.push_back(axis);
        const auto is_slower = [&](Index lhs, Index rhs)
        { return get_sort_stride(lhs) > get_sort_stride(rhs); };
        Index *const last = order.end() - 1;
        std::rotate(std::upper_bound(order.begin(), last, axis, is_slower), last, order.end());
    }
    return order;
}

TensorDesc permuted(const TensorDesc &operand, const Dims &order)
{
    TensorDesc result{operand.type};
    for (const Index axis : order)
    {
        result.shape.push_back(operand.shape[axis]);
        result.strides.push_back(operand.strides[axis]);
    }
    return result;
}

std::optional<TensorDesc> reshaped(const TensorDesc &operand, const Dims &shape)
{
    TensorDesc result = make_dense(operand.type, shape);
    if (is_dense(operand) || operand.element_count() == 0)
    {
        return result;
    }
    // Each new axis, from the last, must be a factor of what is left of one evenly strided run.
    TensorDesc runs = collapsed(operand);
    int        run  = runs.rank() - 1;
    for (int axis = shape.size() - 1; axis >= 0; --axis)
    {
        if (shape[axis] == 1)
        {
            continue;
        }
        if (run < 0 || runs.shape[run] % shape[axis] != 0)
        {
            return std::nullopt;
        }
        result.strides[axis] = runs.strides[run];
        runs.strides[run] *= shape[axis];
        runs.shape[run] /= shape[axis];
        run -= runs.shape[run] == 1 ? 1 : 0;
    }
    return result;
}

bool broadcasts_to(const Dims &shape, const Dims &target)
{
    for (int axis = -1; axis >= -shape.size(); --axis)
    {
        if (shape[axis] != 1 &&
            !are_extents_compatible(shape[axis], axis < -target.size() ? 1 : target[axis]))
        {
            return false;
        }
    }
    return true;
}

std::optional<Dims> broadcast_shapes(const Dims &first, const Dims &second)
{
    Dims shape = first.size() >= second.size() ? first : second;
    for (int axis = -1; axis >= -std::min(first.size(), second.size()); --axis)
    {
        const bool uses_rhs = first[axis] == 1 || (first[axis] == unknown_extent && second[axis] != 1);
        shape[axis]         = uses_rhs ? second[axis] : first[axis];
    }
    return broadcasts_to(second, shape) ? std::optional(shape) : std::nullopt;
}

TensorDesc broadcast(const TensorDesc &operand, const Dims &shape)
{
    TensorDesc result{operand.type, shape, shape};
    for (int axis = -1; axis >= -shape.size(); --axis)
    {
        const bool varies    = axis >= -operand.rank() && operand.shape[axis] != 1;
        result.strides[axis] = varies ? operand.strides[axis] : 0;
    }
    return result;
}

void collapse(std::span<TensorDesc> operands)
{
    const Dims shape       = operands.front().shape;
    int        merged_rank = 0;
    for (int axis = 0; axis < shape.size(); ++axis)
    {
        if (shape[axis] == 1)
        {
            continue;
        }
        const auto is_contiguous_with_previous = [&](const TensorDesc &operand)
        { return operand.strides[merged_rank - 1] == operand.strides[axis] * shape[axis]; };
        const bool merges = merged_rank > 0 && std::ranges::all_of(operands, is_contiguous_with_previous);
        merged_rank += merges ? 0 : 1;
        for (TensorDesc &operand : operands)
        {
            operand.shape[merged_rank - 1]   = shape[axis] * (merges ? operand.shape[merged_rank - 1] : 1);
            operand.strides[merged_rank - 1] = operand.strides[axis];
        }
    }
    for (TensorDesc &operand : operands)
    {
        operand.shape.truncate(merged_rank);
        operand.strides.truncate(merged_rank);
    }
}

TensorDesc collapsed(TensorDesc operand)
{
    collapse({&operand, 1});
    return operand;
}
} // namespace arm_compute
