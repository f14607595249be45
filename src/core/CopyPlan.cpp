#include "src/core/CopyPlan.h"

namespace arm_compute
{
void arrange_as_matrices(std::span<TensorDesc> operands)
{
    if (const Dims order = get_memory_order(operands.front()); !std::ranges::is_sorted(order))
    {
        for (TensorDesc &operand : operands)
        {
            operand = permuted(operand, order);
        }
    }
    collapse(operands);
    for (TensorDesc &operand : operands)
    {
        if (operand.rank() < 2)
        {
            operand.strides = {0, operand.rank() == 1 ? operand.strides[0] : 1};
            operand.shape   = {1, operand.element_count()};
        }
    }
}

Index move_contiguous_axis_to_rows(std::span<TensorDesc> operands, const TensorDesc &source)
{
    const Index axis = std::ranges::find(source.strides, 1) - source.strides.begin();
    // Two short axes would make blocks of a few elements.
    constexpr Index min_block_elements = 16;
    if (axis >= source.rank() - 1 || source.shape[axis] * source.shape[-1] <
                                         std::min(min_block_elements, source.shape[-2] * source.shape[-1]))
    {
        return 0;
    }
    for (TensorDesc &operand : operands)
    {
        for (Dims *extents : {&operand.shape, &operand.strides})
        {
            std::rotate(extents->begin() + axis, extents->begin() + axis + 1, extents->end() - 1);
        }
    }
    return source.shape[-2];
}

StagedCopy::StagedCopy(const TensorDesc &source, const TensorDesc &destination) : first{source, destination}
{
    if (const std::optional<TensorDesc> src = reshaped(source, destination.shape))
    {
        first.src = *src;
    }
    else if (const std::optional<TensorDesc> dst = reshaped(destination, source.shape))
    {
        first.dst = *dst;
    }
    else
    {
        first.dst = make_dense(source.type, source.shape);
        second    = {make_dense(destination.type, destination.shape), destination};
    }
}
} // namespace arm_compute
