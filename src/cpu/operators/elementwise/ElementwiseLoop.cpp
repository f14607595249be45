#include "src/cpu/operators/elementwise/ElementwiseLoop.h"

namespace arm_compute::cpu
{
namespace
{
/// 16 KiB of floats, so that a row is still in the L1 cache when an activation passes over it.
constexpr Index max_row_length = 4096;

/// A tile and the corresponding rows fit in the L1 cache.
constexpr Index tile_bytes = 8192;

/// Transposing in registers takes this many rows at once.
constexpr Index transposed_rows = 4;
} // namespace

ElementwiseLoop::ElementwiseLoop(TensorDescs inputs, const TensorDesc &output, int thread_count,
                                 BroadcastMode broadcast_mode)
    : _input_count(inputs.size())
{
    std::array<TensorDesc, BlockGrid::max_operands> storage{output};
    std::ranges::transform(inputs, storage.begin() + 1,
                           [&](const TensorDesc &input) { return broadcast(input, output.shape); });
    const std::span operands(storage.data(), inputs.size() + 1);
    arrange_as_matrices(operands);

    Index max_element_size = 1;
    for (std::size_t index = 0; index < operands.size(); ++index)
    {
        const Index column_stride = operands[index].strides[-1];
        _element_sizes[index]     = operands[index].element_size();
        _is_tiled[index] =
            column_stride > 1 || (column_stride == 0 && broadcast_mode == BroadcastMode::Expanded);
        max_element_size = std::max(max_element_size, _is_tiled[index] ? _element_sizes[index] : 1);
    }
    _tile_elements = tile_bytes / max_element_size;

    Index      max_columns = std::min(max_row_length, _tile_elements);
    const auto strided     = std::find_if(operands.begin() + 1, operands.end(),
                                          [](const TensorDesc &input) { return input.strides[-1] > 1; });
    if (strided != operands.end())
    {
        max_columns =
            std::min(BlockGrid::arrange_to_transpose(operands, *strided), _tile_elements / transposed_rows);
    }
    _grid = BlockGrid(operands, max_columns, thread_count);
}

void ElementwiseLoop::run_erased(const RunContext &context, Views views, const ErasedKernel &kernel) const
{
    const auto run_block = [&](const BlockGrid::Block &block)
    {
        if (_is_tiled.none() || block.rows * block.columns <= _tile_elements)
        {
            return run_rows(block, {0, block.rows}, views, kernel);
        }
        const Partition row_chunks(block.rows, _tile_elements / block.columns);
        for (Index chunk = 0; chunk < row_chunks.count; ++chunk)
        {
            run_rows(block, row_chunks.range(chunk), views, kernel);
        }
    };
    _grid.run(context, run_block);
}

void ElementwiseLoop::run_rows(const BlockGrid::Block &block, Range rows, Views views,
                               const ErasedKernel &kernel) const
{
    alignas(64) std::byte tiles[BlockGrid::max_operands][tile_bytes];
    const BlockStrides    tile_strides{block.columns, 1};
    const auto            get_start = [&](std::size_t operand, View view)
    {
        return view.as<std::byte>() + (block.offsets[operand] + rows.first * _grid.get_strides(operand).row) *
                                          _element_sizes[operand];
    };

    std::byte *const output = get_start(0, views.back());
    ElementwiseBlock args{rows.size(),
                          block.columns,
                          _is_tiled[0] ? tiles[0] : output,
                          (_is_tiled[0] ? tile_strides : _grid.get_strides(0)).row,
                          {}};
    for (std::size_t operand = 1; operand <= _input_count; ++operand)
    {
        const std::byte *data    = get_start(operand, views[operand - 1]);
        BlockStrides     strides = _grid.get_strides(operand);
        if (_is_tiled[operand])
        {
            const bool has_equal_rows = strides.row == 0;
            copy_block(_element_sizes[operand], has_equal_rows ? 1 : args.rows, args.columns, data, strides,
                       tiles[operand], tile_strides);
            data    = tiles[operand];
            strides = {has_equal_rows ? 0 : tile_strides.row, 1};
        }
        args.inputs[operand - 1] = {data, strides.row, strides.column != 0};
    }
    kernel(args);
    if (_is_tiled[0])
    {
        copy_block(_element_sizes[0], args.rows, args.columns, tiles[0], tile_strides, output,
                   _grid.get_strides(0));
    }
}
} // namespace arm_compute::cpu
