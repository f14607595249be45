// Shape inference on operands with unknown extents, which is how a call on dynamic tensors is checked before
// it runs. It rejects only what no values of those extents could make valid.
#pragma once

#include "src/core/OpSchema.h"

namespace arm_compute
{
/// What a view's schema sees in place of unknown_extent, because it computes strides. Every block size
/// divides zero, and products and slices of zero are zero again.
constexpr Index unknown_view_extent = 0;

/// An operand of `rank` axes whose extents are all unknown.
TensorDesc make_unknown_operand(DataType type, int rank);

/// Whether the shapes are equal wherever both are known. The last axes are aligned, and a missing axis has an
/// extent of 1.
bool are_shapes_compatible(const Dims &lhs, const Dims &rhs);

/// OpSchema::infer() for the non-empty operands of functions and sketches, whose extents may be unknown. An
/// extent of `inferred` that depends on one of those is unknown too.
Status infer_partial_shapes(const OpSchema &schema, TensorDescs operands, std::span<TensorDesc> inferred);
} // namespace arm_compute
