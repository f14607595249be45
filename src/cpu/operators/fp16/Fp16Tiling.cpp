#include "src/cpu/operators/fp16/Fp16Tiling.h"

#include "src/core/ErrorFormat.h"
#include "src/core/Saturating.h"

namespace arm_compute::cpu
{
namespace
{
/// Rows of a few vectors are converted at full speed.
constexpr Index min_row_length = 64;
/// An outer axis is halved first if that saves this fraction of the best saving, so that rows stay long.
constexpr double outer_axis_threshold = 0.75;
/// Halving must save this fraction of a tile to justify converting the rest twice as often.
constexpr double min_saving = 0.125;

Index get_box_extent(const Fp16Tiling::TiledOperand &tiled, int axis, const Dims &sizes)
{
    const Fp16Tiling::AxisMapping &mapping = tiled.axis_mappings[axis];
    return mapping.axis == Fp16Tiling::untiled
               ? tiled.operand.shape[axis]
               : mapping.before + sizes[mapping.axis] * mapping.stride + mapping.after;
}
} // namespace

Fp16Tiling::Fp16Tiling(TensorDescs operands, std::size_t output)
    : operand_count(operands.size()), first_output(output), grid(operands[output].shape),
      min_sizes(Dims::filled(grid.size(), 1))
{
    std::ranges::transform(operands, tiled_operands.begin(), [](const TensorDesc &operand)
                           { return TiledOperand{operand, get_memory_order(operand)}; });
    min_sizes[tiled_operands[output].order[-1]] = min_row_length;
    map_broadcast(output);
}

void Fp16Tiling::map_broadcast(std::size_t index, int untiled_axes)
{
    const Dims &shape = tiled_operands[index].operand.shape;
    for (int axis = 0; axis < shape.size() - untiled_axes; ++axis)
    {
        const int grid_axis                       = axis + grid.size() - shape.size();
        tiled_operands[index].axis_mappings[axis] = {
            grid_axis >= 0 && shape[axis] == grid[grid_axis] ? grid_axis : untiled};
    }
}

double Fp16Tiling::count_elements(const Dims &sizes) const
{
    double total_elements = 0;
    for (const TiledOperand &tiled : std::span(tiled_operands).first(operand_count))
    {
        double elements = tiled.needs_conversion() ? 1 : 0;
        for (int axis = 0; axis < tiled.operand.rank(); ++axis)
        {
            elements *= static_cast<double>(get_box_extent(tiled, axis, sizes));
        }
        total_elements += elements;
    }
    return total_elements;
}

void Fp16Tiling::choose_tile_size(Index max_elements)
{
    for (const TiledOperand &tiled : std::span(tiled_operands).first(operand_count))
    {
        for (const AxisMapping &mapping : tiled.axis_mappings)
        {
            if (tiled.operand.is_present() && !tiled.needs_conversion() && mapping.axis != untiled)
            {
                disable_tiling(mapping.axis);
            }
        }
    }

    const auto halve_axis = [&](Index axis)
    {
        Dims sizes  = _sizes;
        sizes[axis] = std::min(sizes[axis], std::max(divide_up(sizes[axis], 2), min_sizes[axis]));
        return sizes;
    };
    const Dims &order = tiled_operands[first_output].order;
    _sizes            = grid;
    double elements   = count_elements(_sizes);
    while (elements > static_cast<double>(max_elements))
    {
        const auto   get_saving = [&](Index axis) { return elements - count_elements(halve_axis(axis)); };
        const double best       = get_saving(std::ranges::max(order, {}, get_saving));
        if (best < min_saving * elements)
        {
            break;
        }
        _sizes   = halve_axis(*std::ranges::find_if(
            order, [&](Index axis) { return get_saving(axis) >= outer_axis_threshold * best; }));
        elements = count_elements(_sizes);
    }
    TIDEPOOL_THROW_IF(elements * sizeof(float) > static_cast<double>(max_tensor_bytes),
                      "the window is too large: one tile would take more than {} bytes", max_tensor_bytes);
    std::ranges::transform(grid, _sizes, _sizes.begin(),
                           [](Index extent, Index max_size) { return Partition(extent, max_size).size; });
}

Index Fp16Tiling::tile_count() const
{
    return std::inner_product(grid.begin(), grid.end(), _sizes.begin(), Index{1}, std::multiplies(),
                              divide_up);
}

Fp16Tiling::Tile Fp16Tiling::get_tile(Index tile_index) const
{
    Tile ranges;
    for (int position = grid.size() - 1; position >= 0; --position)
    {
        const Index axis  = tiled_operands[first_output].order[position];
        const Index count = divide_up(grid[axis], _sizes[axis]);
        const Index begin = tile_index % count * _sizes[axis];
        ranges[axis]      = {begin, begin + _sizes[axis]};
        tile_index /= count;
    }
    return ranges;
}

Dims Fp16Tiling::get_box_shape(const TiledOperand &tiled) const
{
    Dims shape;
    for (int axis = 0; axis < tiled.operand.rank(); ++axis)
    {
        shape.push_back(get_box_extent(tiled, axis, _sizes));
    }
    return shape;
}
} // namespace arm_compute::cpu
