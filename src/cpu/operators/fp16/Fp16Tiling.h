// Divides an operator's work into tiles of one shape. Each tile runs the same operator on a box of each
// operand.
#pragma once

#include "src/cpu/ParallelFor.h"

namespace arm_compute::cpu
{
/// The tiles partition a grid with the axes of the first output. Each operand axis is either mapped to a grid
/// axis or untiled.
///
/// A box may extend beyond its operand, into a window's padding or because the last tile has the full size.
struct Fp16Tiling
{
    static constexpr std::size_t max_operands = 8;
    static constexpr int         untiled      = -1;

    /// Grid indices [begin, end) map to [begin * stride, end * stride), extended by the halos `before` and
    /// `after`.
    struct AxisMapping
    {
        int   axis   = untiled;
        Index stride = 1;
        Index before = 0;
        Index after  = 0;
    };

    struct TiledOperand
    {
        /// Operands that need no conversion, such as packed weights, are used in place and never tiled.
        TensorDesc operand;
        /// The memory order of the box's axes, outermost first.
        Dims                              order;
        std::array<AxisMapping, max_rank> axis_mappings{};

        bool needs_conversion() const { return operand.type == DataType::F16 && operand.packing == 0; }
    };

    /// A range along each of the grid's axes.
    using Tile = std::array<Range, max_rank>;

    Fp16Tiling() = default;

    /// Initially the grid is the output's shape, any axis may be tiled, and only the output is mapped.
    Fp16Tiling(TensorDescs operands, std::size_t output);

    /// Maps an operand's axes to the grid's, aligned at the end as in broadcasting, except its last
    /// `untiled_axes`.
    void map_broadcast(std::size_t index, int untiled_axes = 0);

    void disable_tiling(int axis) { min_sizes[axis] = max_extent; }

    /// Chooses a tile size whose boxes total about `max_elements`. It does not depend on the thread count.
    void choose_tile_size(Index max_elements);

    Index tile_count() const;
    Tile  get_tile(Index tile_index) const;

    /// The same for every tile.
    Dims get_box_shape(const TiledOperand &tiled) const;

    std::array<TiledOperand, max_operands> tiled_operands;
    std::size_t                            operand_count = 0;
    std::size_t                            first_output  = 0;

    Dims grid;
    /// The minimum tile extents, unless the grid is smaller.
    Dims min_sizes;

private:
    double count_elements(const Dims &sizes) const;

    Dims _sizes;
};
} // namespace arm_compute::cpu
