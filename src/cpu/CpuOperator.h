#pragma once

#include "src/cpu/Operators.h"
#include "src/cpu/ParallelFor.h"
#include "src/cpu/RowTile.h"

namespace arm_compute::cpu
{
/// Base class of the CPU operators. The default packed format of a constant is a dense copy.
///
/// Operands are contiguous along the innermost axis of the operator's layout.
class CpuOperator : public Operator
{
public:
    CpuOperator();

    PackedFormat get_packed_format(std::size_t input, const TensorDesc &constant) const override;
    void pack(std::size_t input, const TensorDesc &constant, View source, View destination) const override;

protected:
    // get_packed_format() and pack() for input 1, the only input that an operator packs in its own format.
    virtual PackedFormat get_weights_format(const TensorDesc &constant) const;
    virtual void         pack_weights(const TensorDesc &constant, View source, View destination) const;
};

/// An operator that can be a stage of a depth-first group, on F32 NHWC images.
class RowTiledOperator : public CpuOperator
{
public:
    /// Row tiles start at a row and a column that are multiples of this, and read input as if they ended at
    /// one.
    virtual Index get_tile_alignment(TensorDescs /*operands*/) const { return 1; }

    /// Replaces reshape() for tiles of one image with at most `rows` by `columns` pixels. Returns the scratch
    /// size in bytes.
    virtual std::size_t reshape_for_row_tiles(TensorDescs operands, Index rows, Index columns) = 0;

    /// Runs on the calling thread. Images come from `row_tile`, and all other operands from `views`.
    virtual void run_row_tile(const RowTile &row_tile, Views views, View scratch) const = 0;
};
} // namespace arm_compute::cpu
