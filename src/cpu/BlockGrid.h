#pragma once

#include "src/core/CopyPlan.h"
#include "src/cpu/FlatAxes.h"
#include "src/cpu/ParallelFor.h"
#include "src/cpu/kernels/layout/Copy.h"

namespace arm_compute::cpu
{
/// The cost of each position of a BlockGrid.
struct WorkCost
{
    /// Elements processed per position, such as the length of a reduction row.
    Index elements_per_position = 1;
    /// Affects only the worker count.
    double cycles_per_element = 0.5;
    /// A block's column count is a multiple of this, except in the last block of a row.
    Index alignment = floats_per_cache_line;
    /// Per worker.
    std::size_t scratch_bytes = 0;
};

/// Partitions operands of one shape into blocks of their last two axes. A task is one block or several small
/// ones. The partition does not depend on the thread count.
class BlockGrid
{
public:
    static constexpr std::size_t max_operands = 5;

    struct Block
    {
        Index                           rows;
        Index                           columns;
        std::array<Index, max_operands> offsets;
        View                            scratch;
    };

    /// Call after arrange_as_matrices(). If `source`, one of `operands`, is contiguous along an axis other
    /// than the last, that axis becomes the row axis. Returns the maximum column count for transposed blocks,
    /// or `max_extent` if none is transposed.
    static Index arrange_to_transpose(std::span<TensorDesc> operands, const TensorDesc &source);

    BlockGrid() = default;

    /// With a `max_columns` of `max_extent`, a single thread visits the positions in row-major order.
    BlockGrid(TensorDescs operands, Index max_columns, int thread_count, const WorkCost &cost = {});

    BlockStrides get_strides(std::size_t operand) const { return _strides[operand]; }
    Index        get_plane_stride(std::size_t operand) const { return _outer[operand].stride(); }
    std::size_t  workspace_bytes() const { return _parallel_for.workspace_bytes(); }

    /// Calls `callback(first_block, plane_count)` for each stack of blocks that are get_plane_stride() apart.
    template <typename Callback>
    void run_by_stacks(const RunContext &context, const Callback &callback) const
    {
        const auto run_task = [&](Index task, View scratch)
        {
            const auto [planes, rows, columns] = get_task_ranges(task, _planes, _rows, _columns);
            Block block{rows.size(), columns.size(), {}, scratch};
            for (Index plane = planes.first; plane < planes.last;)
            {
                const Index count = locate_block(block, {plane, planes.last}, rows.first, columns.first);
                callback(std::as_const(block), count);
                plane += count;
            }
        };
        _parallel_for.run(context, run_task);
    }

    template <typename Callback>
    void run(const RunContext &context, const Callback &callback) const
    {
        const auto for_each_block = [&](Block block, Index count)
        {
            for (; count > 0; --count)
            {
                callback(std::as_const(block));
                for (std::size_t index = 0; index < max_operands; ++index)
                {
                    block.offsets[index] += get_plane_stride(index);
                }
            }
        };
        run_by_stacks(context, for_each_block);
    }

    /// Like run(), but passes each row as a separate block.
    template <typename Callback>
    void run_by_rows(const RunContext &context, const Callback &callback) const
    {
        const auto for_each_row = [&](Block row)
        {
            for (Index remaining = std::exchange(row.rows, 1); remaining > 0; --remaining)
            {
                callback(std::as_const(row));
                for (std::size_t index = 0; index < max_operands; ++index)
                {
                    row.offsets[index] += _strides[index].row;
                }
            }
        };
        run(context, for_each_row);
    }

private:
    /// Sets the offsets of `block` for the first of `planes`. Returns the number of planes that have a
    /// constant stride in every operand.
    Index locate_block(Block &block, Range planes, Index row, Index column) const;

    std::size_t                            _operand_count = 0;
    std::array<FlatAxes, max_operands>     _outer;
    std::array<BlockStrides, max_operands> _strides{};
    Partition                              _planes;
    Partition                              _rows;
    Partition                              _columns;
    ParallelFor                            _parallel_for;
};
} // namespace arm_compute::cpu
