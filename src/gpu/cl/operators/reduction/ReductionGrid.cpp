#include "src/gpu/cl/operators/reduction/ReductionGrid.h"

#include "src/core/operators/Parameters.h"

#include <bit>

namespace arm_compute::gpu
{
namespace
{
/// The approximate number of work-items that saturate one compute unit of a GPU.
constexpr Index items_per_unit = 1024;
/// The number of work-items whose accesses coalesce into one memory transaction.
constexpr Index coalesced_item_count = 32;
/// Fewer elements per work-item do not amortize the group reduction.
constexpr Index min_elements_per_item = 2;
/// With this many elements per lane, a group that is narrower than a memory transaction is still faster.
/// Measured on an H200.
constexpr Index elements_to_amortize_reduce = 16;
/// A row amortizes the extra launches once each lane of a whole work-group would have this many elements.
constexpr Index elements_to_amortize_split = 64;
/// With fewer interleaved rows than this, a work-group wastes more of each transaction than a second read
/// costs.
constexpr Index min_cached_rows = 16;

Index get_fastest_stride(const TensorDesc &operand)
{
    const TensorDesc merged = collapsed(permuted(operand, get_memory_order(operand)));
    return merged.rank() > 0 ? merged.strides[-1] : max_extent;
}

/// The smallest reduction group that covers `length` elements with `elements_per_lane` for each lane.
Index get_covering_group_size(Index length, Index elements_per_lane)
{
    return static_cast<Index>(std::bit_ceil(static_cast<std::size_t>(divide_up(length, elements_per_lane))));
}
} // namespace

Index count_saturating_items(const Kernel &kernel)
{
    return get_device_info(kernel.context()).compute_units * items_per_unit;
}

ReductionOperand::ReductionOperand(const TensorDesc &operand, const Dims &axes)
    : outer_axes{operand.type}, inner_axes{operand.type}
{
    for (int axis = 0; axis < operand.rank(); ++axis)
    {
        TensorDesc &side = axes.contains(axis) ? inner_axes : outer_axes;
        side.shape.push_back(operand.shape[axis]);
        side.strides.push_back(operand.strides[axis]);
    }
}

ReductionGrid::ReductionGrid(const Kernel &kernel, const ReductionOperand &input,
                             AccessPattern access_pattern, bool keeps_order)
    : _outer_order(keeps_order ? ops::make_axis_list(input.outer_axes.rank())
                               : get_memory_order(input.outer_axes)),
      _element_order(get_memory_order(input.inner_axes))
{
    const Index work_group_size = kernel.group_size(max_reduction_group_size);
    const Index count           = input.outer_axes.element_count();
    const Index length          = input.inner_axes.element_count();
    const bool  are_rows_interleaved =
        get_fastest_stride(input.outer_axes) < get_fastest_stride(input.inner_axes);

    const bool is_vectorizable =
        !are_rows_interleaved && get_fastest_stride(input.inner_axes) == 1 && length % 4 == 0;

    // A reduction group grows from the size that coalesces best, until the device is saturated or its lanes
    // run out of work.
    const bool  is_cached = access_pattern == AccessPattern::Chunks;
    const Index min_lanes =
        is_cached ? std::min(get_covering_group_size(length, Index{4} * cached_vec4s),
                             are_rows_interleaved ? work_group_size / min_cached_rows : work_group_size)
        : are_rows_interleaved ? 1
                               : std::min(coalesced_item_count, length / elements_to_amortize_reduce);
    const Index max_lanes = is_cached ? get_covering_group_size(length, 4) : length / min_elements_per_item;
    const Index preferred_lanes =
        std::min(std::max(count_saturating_items(kernel) / std::max<Index>(count, 1), min_lanes), max_lanes);
    const auto lane_count =
        std::bit_floor(static_cast<std::size_t>(std::clamp<Index>(preferred_lanes, 1, work_group_size)));
    _rows = {to_int(count),        to_int(length),  std::countr_zero(lane_count),
             are_rows_interleaved, is_vectorizable, 0};
    _grid = {work_group_size, divide_up(count, work_group_size / static_cast<Index>(lane_count))};
}

void ReductionGrid::split_long_rows(const Kernel &kernel)
{
    const Index work_group_size = _grid.group_size;
    const Index items_per_row   = count_saturating_items(kernel) / std::max(_rows.count, 1);
    if (items_per_row < 2 * work_group_size || _rows.length < elements_to_amortize_split * work_group_size)
    {
        return;
    }
    const auto round_down_to_power_of_two = [](Index value)
    { return std::bit_floor(static_cast<std::size_t>(std::max<Index>(value, 1))); };
    const Index rows_per_group = _rows.are_rows_interleaved != 0
                                     ? static_cast<Index>(round_down_to_power_of_two(
                                           std::min({Index{_rows.count}, min_cached_rows, work_group_size})))
                                     : 1;
    const Index lane_count     = work_group_size / rows_per_group;
    const Index split_count =
        std::min({items_per_row / lane_count, _rows.length / (lane_count * elements_to_amortize_reduce),
                  lane_count * elements_to_amortize_reduce});
    _rows.group_size_bits = std::countr_zero(round_down_to_power_of_two(lane_count));
    _rows.split_bits      = std::countr_zero(round_down_to_power_of_two(split_count));
    _grid                 = {work_group_size, divide_up(_rows.count, rows_per_group)};
}

ReductionAxes ReductionGrid::get_axes(const ReductionOperand &operand) const
{
    if (!operand.outer_axes.is_present())
    {
        return {};
    }
    const bool has_row = operand.inner_axes.rank() == _element_order.size();
    return {make_strided_axes(permuted(operand.outer_axes, _outer_order)),
            make_strided_axes(has_row ? permuted(operand.inner_axes, _element_order) : TensorDesc())};
}
} // namespace arm_compute::gpu
