// Normalizes the operands of a strided copy, for both back ends.
#pragma once

#include "src/core/TensorDesc.h"

namespace arm_compute
{
/// Permutes the axes of `operands`, which have one shape, into the memory order of the first. Merges axes
/// where it can, and leaves at least two.
void arrange_as_matrices(std::span<TensorDesc> operands);

/// Call it after arrange_as_matrices(). If `source`, which is one of `operands`, is contiguous along another
/// axis than the last and a transpose pays off, makes that axis the second to last and returns its extent.
/// Otherwise returns 0.
Index move_contiguous_axis_to_rows(std::span<TensorDesc> operands, const TensorDesc &source);

/// A copy between operands of one shape.
struct CopyOp
{
    TensorDesc src;
    TensorDesc dst;
};

/// A copy to an operand of another shape, in row-major order.
struct StagedCopy
{
    StagedCopy(const TensorDesc &source, const TensorDesc &destination);

    CopyOp first;
    /// Set if neither operand can be reshaped to the other. `first` then copies to a dense workspace, and
    /// this from it.
    std::optional<CopyOp> second;

    std::size_t workspace_bytes() const
    {
        return second ? first.dst.element_count() * first.dst.element_size() : 0;
    }
};
} // namespace arm_compute
