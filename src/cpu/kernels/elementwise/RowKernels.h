// Elementwise kernels on contiguous rows. The types must be ones that the schema accepts.
#pragma once

#include "src/core/TensorDesc.h"
#include "src/core/operators/Elementwise.h"
#include "src/cpu/kernels/elementwise/ElementwiseBlock.h"

namespace arm_compute::cpu
{
RowKernel get_arithmetic_kernel(ops::Arithmetic::Operation operation, DataType lhs_type, DataType rhs_type);
RowKernel get_comparison_kernel(const ops::Comparison &comparison, DataType type);

/// For the operations and types that get_float_unary_kernel() lacks.
RowKernel get_generic_unary_kernel(ops::Unary::Operation operation, DataType type);

RowKernel get_select_kernel(DataType type);

/// The kernel of ops::Cast for a pair of types.
RowKernel get_cast_kernel(DataType src_type, DataType dst_type, bool saturates);

/// The RowKernel of pow() on F32. It is accurate to 0.7 ULP, so representable results are exact.
void compute_pow_row(const void *const *inputs, void *output, Index count);

/// Computes a row like a RowKernel, from inputs of `type`. `division` comes from `arithmetic`.
void compute_integer_binary(const ops::IntegerBinary           &arithmetic,
                            const ops::IntegerBinary::Division &division, DataType type,
                            const void *const *inputs, void *output, Index count);

/// A vectorized unary function. Null unless `operation` maps F32 to F32.
RowKernel get_float_unary_kernel(ops::Unary::Operation operation);

/// The kernel for a constant `exponent`. Null unless it reduces to a few products, a root or a reciprocal.
RowKernel get_fixed_power_kernel(float exponent);
} // namespace arm_compute::cpu
