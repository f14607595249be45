// The elementwise operators of the graph, on any type.
#pragma once

#include "src/core/operators/Elementwise.h"
#include "tests/reference/NdArray.h"

namespace arm_compute::test::reference
{
/// The minimum and the maximum of an integer type.
std::pair<Scalar, Scalar> get_type_range(DataType type);

/// `bits` truncated to the integer `type`.
Scalar wrap(DataType type, std::uint64_t bits);

/// Ties go to even, and what is too large becomes infinite.
double round_to_fp16(double value);

/// Applies `operation` to two scalars, for a result of `type`.
Scalar apply_binary(ops::Arithmetic::Operation operation, DataType type, Scalar x, Scalar y);

NdArray compute_arithmetic(ops::Arithmetic::Operation operation, const NdArray &lhs, const NdArray &rhs);
NdArray compute_comparison(ops::Comparison::Operation operation, const NdArray &lhs, const NdArray &rhs);
NdArray compute_unary(ops::Unary::Operation operation, const NdArray &input);
NdArray select(const NdArray &condition, const NdArray &if_true, const NdArray &if_false);
NdArray cast(const NdArray &input, DataType type);
} // namespace arm_compute::test::reference
