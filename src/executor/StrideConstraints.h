// Helpers for choosing strides that operators accept without a copy.
#pragma once

#include "src/core/OpSchema.h"

namespace arm_compute
{
bool satisfies_constraint(const TensorDesc &operand, StrideConstraint constraint);

/// Dense, in row-major order unless `constraint` requires NHWC.
TensorDesc make_constrained_desc(DataType type, const Dims &shape, StrideConstraint constraint);

/// `view` as non-negative strides on the memory of its input, if it has such a form.
std::optional<TensorDesc> try_make_view(const StridedView &view);

bool is_broadcast(const TensorDesc &operand);

/// Whether two operands of one shape have each element at the same offset.
bool have_same_strides(const TensorDesc &lhs, const TensorDesc &rhs);
} // namespace arm_compute
