#include "src/cpu/BlockGrid.h"

namespace arm_compute::cpu
{
namespace
{
/// 32 KiB of floats: large enough to amortize the offset calculation, small enough for load balancing.
constexpr Index block_elements = 8192;

/// A transposed block is nearly square, so that it fully uses the source and destination cache lines.
constexpr Index transposed_columns = 128;
} // namespace

Index BlockGrid::arrange_to_transpose(std::span<TensorDesc> operands, const TensorDesc &source)
{
    const Index rows = move_contiguous_axis_to_rows(operands, source);
    return rows > 0 ? transposed_columns * divide_up(transposed_columns / 2, rows) : max_extent;
}

BlockGrid::BlockGrid(TensorDescs operands, Index max_columns, int thread_count, const WorkCost &cost)
    : _operand_count(operands.size())
{
    for (std::size_t index = 0; index < operands.size(); ++index)
    {
        const TensorDesc &operand = operands[index];
        if (operand.rank() > 2)
        {
            _outer[index] = FlatAxes(operand, 0, operand.rank() - 2);
        }
        _strides[index] = {operand.strides[-2], operand.strides[-1]};
    }
    const Dims &shape     = operands.front().shape;
    const Index positions = block_elements / std::clamp<Index>(cost.elements_per_position, 1, block_elements);
    _columns              = Partition(shape[-1], std::min(max_columns, positions), cost.alignment);
    _rows                 = Partition(shape[-2], positions / std::clamp<Index>(shape[-1], 1, _columns.size));
    _planes = Partition(_outer[0].count(),
                        _rows.count * _columns.count > 1
                            ? 1
                            : positions / (_rows.size * std::clamp<Index>(shape[-1], 1, _columns.size)));
    const double cycles =
        cost.cycles_per_element * static_cast<double>(shape.product() * cost.elements_per_position);
    _parallel_for = ParallelFor::for_cost(_planes.count * _rows.count * _columns.count, cycles, thread_count,
                                          cost.scratch_bytes);
}

Index BlockGrid::locate_block(Block &block, Range planes, Index row, Index column) const
{
    Index count = planes.size();
    for (std::size_t index = 0; index < _operand_count; ++index)
    {
        block.offsets[index] = _outer[index].get_offset(planes.first) + row * _strides[index].row +
                               column * _strides[index].column;
        count                = std::min(count, _outer[index].get_run_length(planes.first));
    }
    return count;
}
} // namespace arm_compute::cpu
