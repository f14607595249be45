#include "src/cpu/operators/layout/StridedCopy.h"

namespace arm_compute::cpu
{
namespace
{
constexpr Index min_stack_height = 4;
/// For larger blocks, the offset calculation is negligible.
constexpr Index small_block = 256;
/// Below four vectors of AVX2, a call of the kernel costs more than the copying.
constexpr Index tiny_block = 31;
/// Tiny blocks are traversed several times. A quarter of the usual task size keeps both sides in the L1
/// cache.
constexpr Index tiny_task_divisor = 4;
} // namespace

StridedCopy::StridedCopy(const TensorDesc &src, const TensorDesc &dst, int thread_count)
    : _element_size(src.element_size())
{
    std::array operands{dst, src};
    arrange_as_matrices(operands);
    const Index max_columns = BlockGrid::arrange_to_transpose(operands, operands[1]);
    // Small blocks are stacked along the innermost outer axis, so a short one is swapped with the next.
    if (const Dims shape = operands[0].shape; shape.size() >= 4 && shape[-3] < min_stack_height &&
                                              shape[-4] > shape[-3] && shape[-2] * shape[-1] <= small_block)
    {
        for (TensorDesc &operand : operands)
        {
            std::swap(operand.shape[-3], operand.shape[-4]);
            std::swap(operand.strides[-3], operand.strides[-4]);
        }
    }

    const bool is_tiny = operands[0].shape[-2] * operands[0].shape[-1] <= tiny_block;
    _grid              = BlockGrid(operands, max_columns, thread_count,
                                   {.elements_per_position = is_tiny ? tiny_task_divisor : 1});
}

void StridedCopy::run(const RunContext &context, View src, View dst) const
{
    const auto copy = [&](const BlockGrid::Block &block, Index planes)
    {
        // For tiny blocks, each call copies the same row of every block in the stack.
        const bool   copies_across_planes = block.rows * block.columns <= tiny_block && planes > block.rows;
        BlockStrides strides[]            = {_grid.get_strides(0), _grid.get_strides(1)};
        Index        plane_strides[]      = {_grid.get_plane_stride(0), _grid.get_plane_stride(1)};
        Index        rows                 = block.rows;
        if (copies_across_planes)
        {
            std::swap(strides[0].row, plane_strides[0]);
            std::swap(strides[1].row, plane_strides[1]);
            std::swap(rows, planes);
        }
        for (Index plane = 0; plane < planes; ++plane)
        {
            copy_block(_element_size, rows, block.columns,
                       src.as<std::byte>() + (block.offsets[1] + plane * plane_strides[1]) * _element_size,
                       strides[1],
                       dst.as<std::byte>() + (block.offsets[0] + plane * plane_strides[0]) * _element_size,
                       strides[0]);
        }
    };
    _grid.run_by_stacks(context, copy);
}
} // namespace arm_compute::cpu
