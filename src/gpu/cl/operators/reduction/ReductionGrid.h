#pragma once

#include "src/gpu/cl/Arguments.h"
#include "src/gpu/cl/Kernel.h"
#include "src/gpu/cl/kernels/reduction/ReductionArguments.h"

namespace arm_compute::gpu
{
/// A tensor split into the axes that enumerate its reduction rows, and those within a row.
struct ReductionOperand
{
    ReductionOperand(const TensorDesc &outer, const TensorDesc &inner) : outer_axes(outer), inner_axes(inner)
    {
    }

    /// Reduces along `axes`, which keep the order that they have in `operand`.
    ReductionOperand(const TensorDesc &operand, const Dims &axes);

    TensorDesc outer_axes;
    TensorDesc inner_axes;
};

/// The approximate number of work-items that saturate the kernel's device.
Index count_saturating_items(const Kernel &kernel);

/// Distributes the reduction rows of an input among groups of work-items, so that adjacent work-items read
/// adjacent elements.
class ReductionGrid
{
public:
    /// How a kernel reads its rows: by element, or by chunk as in kernels/reduction/row_cache.cl.
    enum class AccessPattern
    {
        Elements,
        Chunks
    };

    ReductionGrid() = default;

    /// Rows are indexed in the input's memory order, unless `keeps_order`.
    ReductionGrid(const Kernel &kernel, const ReductionOperand &input,
                  AccessPattern access_pattern = AccessPattern::Elements, bool keeps_order = false);

    /// Splits each row among several reduction groups if the rows are long and too few to saturate the
    /// device. `kernel` must support split rows.
    void split_long_rows(const Kernel &kernel);

    /// The number of reduction groups per row.
    Index get_split_count() const { return Index{1} << _rows.split_bits; }

    const ReductionRows &get_rows() const { return _rows; }
    /// With one reduction group per row, and with one per split.
    const Grid &get_grid() const { return _grid; }
    Grid        get_split_grid() const { return {_grid.group_size, _grid.group_count, get_split_count()}; }

    /// `operand` has as many rows as the input. An absent one gives zeros.
    ReductionAxes get_axes(const ReductionOperand &operand) const;

private:
    Dims          _outer_order;
    Dims          _element_order;
    ReductionRows _rows{};
    Grid          _grid;
};
} // namespace arm_compute::gpu
