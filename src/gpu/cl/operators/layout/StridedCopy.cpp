#include "src/gpu/cl/operators/layout/StridedCopy.h"

#include "src/core/CopyPlan.h"
#include "src/gpu/cl/Arguments.h"

namespace arm_compute::gpu
{
namespace
{
/// Adjacent work-items read or write up to 2^5 adjacent elements in one memory transaction.
constexpr int transaction_bits = 5;

/// A tile that is transposed through local memory has at most 2^max_tile_bits elements.
constexpr int max_tile_bits = 11;
/// This tile takes 1,152 bytes, and has room for `min_tile_side` columns of 2^transaction_bits rows.
constexpr int min_tile_bits = 8;
/// LOADS_IN_FLIGHT in copy.cl.
constexpr Index tile_elements_per_work_item = 8;

int choose_tile_bits(const Context &context)
{
    const auto count_local_bytes = [](int tile_bits)
    {
        const std::size_t element_count = std::size_t{1} << tile_bits;
        return (element_count + element_count / min_tile_side) * sizeof(std::uint32_t);
    };
    int tile_bits = max_tile_bits;
    while (tile_bits > min_tile_bits && count_local_bytes(tile_bits) > get_device_info(context).local_bytes)
    {
        --tile_bits;
    }
    return tile_bits;
}

/// A tile is about square, unless the matrices are narrower than that on one side.
int choose_tile_row_bits(int tile_bits, Index rows, Index columns)
{
    const auto get_side_bits = [](Index side)
    {
        return std::min(static_cast<int>(std::bit_width(static_cast<std::size_t>(side - 1))),
                        transaction_bits);
    };
    return rows < columns ? get_side_bits(rows) : tile_bits - get_side_bits(columns);
}

} // namespace

StridedCopy::StridedCopy(const Context &context)
    : _tile_bits(choose_tile_bits(context)),
      _row_kernel(context, "copy.cl", "copy_rows", "-DTILE_BITS=" + std::to_string(_tile_bits)),
      _transpose_kernel(context, "copy.cl", "copy_transposed", "-DTILE_BITS=" + std::to_string(_tile_bits))
{
}

StridedCopy::Plan StridedCopy::plan(const TensorDesc &src, const TensorDesc &dst) const
{
    std::array operands{dst, src};
    arrange_as_matrices(operands);
    const Index contiguous_rows = move_contiguous_axis_to_rows(operands, operands[1]);
    const Dims &shape           = operands[0].shape;

    Plan plan;
    plan.transposes       = (src.element_size() == 2 || src.element_size() == 4) &&
                            std::min(contiguous_rows, shape[-1]) >= min_tile_side;
    const int   row_bits  = plan.transposes ? choose_tile_row_bits(_tile_bits, shape[-2], shape[-1]) : 0;
    const Index row_tiles = divide_up(shape[-2], Index{1} << row_bits);
    const Index column_tiles =
        divide_up(shape[-1], plan.transposes ? Index{1} << (_tile_bits - row_bits) : 4);
    const Index count = shape.slice(0, shape.size() - 2).product() * row_tiles * column_tiles;
    plan.arguments    = {make_matrix_strides(operands[1]),
                         make_matrix_strides(operands[0]),
                         to_int(src.element_size()),
                         to_int(shape[-2]),
                         to_int(shape[-1]),
                         make_fast_divisor(row_tiles),
                         make_fast_divisor(column_tiles),
                         to_int(count),
                         row_bits};
    plan.grid =
        plan.transposes
            ? Grid{_transpose_kernel.group_size((Index{1} << _tile_bits) / tile_elements_per_work_item),
                   count}
            : _row_kernel.make_grid(count);
    return plan;
}

void StridedCopy::run(const Plan &plan, View src, View dst) const
{
    (plan.transposes ? _transpose_kernel : _row_kernel).launch(plan.grid, plan.arguments, src, dst);
}
} // namespace arm_compute::gpu
