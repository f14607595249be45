// FP16 tilings of the GEMM operators. K is never tiled, so each result is rounded to FP16 once.
#include "src/core/operators/MatMul.h"
#include "src/cpu/operators/fp16/Fp16Adapter.h"

namespace arm_compute::cpu
{
namespace
{
using Input = ops::MatMul::Input;

/// Enough rows to amortize converting an unpacked RHS for each tile.
constexpr Index min_gemm_rows = 24;

/// Maps the columns of the output and the addend, and `rhs_axis` of the RHS, to the grid's last axis.
Fp16Tiling tile_columns(TensorDescs operands, int rhs_axis)
{
    Fp16Tiling tiling(operands, operands.size() - 1);
    tiling.map_broadcast(Input::bias_input);
    tiling.tiled_operands[Input::rhs_input].axis_mappings[rhs_axis] = {tiling.grid.size() - 1};
    tiling.min_sizes[-1]                                            = Fp16Adapter::min_gemm_columns;
    tiling.min_sizes[-2]                                            = min_gemm_rows;
    return tiling;
}

Fp16Tiling tile_gemm(const ops::Gemm &attributes, TensorDescs operands)
{
    const TensorDesc &a      = operands[Input::lhs_input];
    const TensorDesc &b      = operands[Input::rhs_input];
    const TensorDesc &c      = operands[Input::bias_input];
    const Dims       &result = operands.back().shape;
    Fp16Tiling        tiling = tile_columns(operands, b.rank() - 1);

    // Rows can be tiled only if all operands index them in the same way.
    const int  output_row_axes = attributes.output_depth > 0 ? 2 : 1;
    const bool has_simple_addend =
        output_row_axes == 1 || !c.is_present() || c.element_count() == c.shape[-1];
    if (attributes.row_axes != output_row_axes || a.shape[-2] != result[-2] || !has_simple_addend)
    {
        std::fill(tiling.min_sizes.begin(), tiling.min_sizes.end() - 1, max_extent);
        return tiling;
    }
    tiling.map_broadcast(Input::lhs_input, 1);
    for (int axis = 0; axis < b.rank() - 2; ++axis)
    {
        const int batch_axis_of_grid = axis + result.size() - b.rank() + 1 - output_row_axes;
        tiling.tiled_operands[Input::rhs_input].axis_mappings[axis] = {
            b.shape[axis] > 1 ? batch_axis_of_grid : Fp16Tiling::untiled};
    }
    return tiling;
}

/// For the function, whose operands all have the same rank.
Fp16Tiling tile_mat_mul(TensorDescs operands)
{
    const TensorDesc &b      = operands[Input::rhs_input];
    Fp16Tiling        tiling = tile_columns(operands, b.rank() - 1);
    tiling.map_broadcast(Input::lhs_input, 1);
    for (int axis = 0; axis < b.rank() - 2; ++axis)
    {
        tiling.tiled_operands[Input::rhs_input].axis_mappings[axis] = {
            b.shape[axis] > 1 ? axis : Fp16Tiling::untiled};
    }
    return tiling;
}

/// The tiles' input is already arranged, as [rows..., three axes that make up a row].
Fp16Tiling tile_fully_connected(const ops::FullyConnected &attributes, TensorDescs operands)
{
    const TensorDesc rows =
        attributes.view_as_lhs(operands[Input::lhs_input], operands[Input::rhs_input], &operands.back());
    const int row_axes = rows.rank() - 3;
    Dims      shape    = rows.shape.slice(0, row_axes);
    shape.push_back(operands.back().shape[-1]);

    Fp16Tiling tiling = tile_columns(std::array{rows, operands[Input::rhs_input], operands[Input::bias_input],
                                                *reshaped(operands.back(), shape)},
                                     0);
    for (int axis = 0; axis < row_axes; ++axis)
    {
        tiling.tiled_operands[Input::lhs_input].axis_mappings[axis] = {axis};
    }
    return tiling;
}
} // namespace

std::unique_ptr<Operator> create_fp16(const ops::Gemm &attributes)
{
    return std::make_unique<Fp16Adapter>(
        create(attributes),
        Fp16Adapter::Options{std::bind_front(tile_gemm, attributes), true, attributes.accumulates});
}

std::unique_ptr<Operator> create_fp16(const ops::MatMul &attributes)
{
    return std::make_unique<Fp16Adapter>(create(attributes), Fp16Adapter::Options{tile_mat_mul, true});
}

std::unique_ptr<Operator> create_fp16(const ops::FullyConnected &attributes)
{
    return std::make_unique<Fp16Adapter>(
        create(ops::FullyConnected{attributes.activation}),
        Fp16Adapter::Options{std::bind_front(tile_fully_connected, attributes), true});
}
} // namespace arm_compute::cpu
