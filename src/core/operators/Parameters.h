// Small inputs, such as a slice's bounds or a reduction's axes, whose values decide an output's shape.
#pragma once

#include "src/core/OpSchema.h"
#include "src/core/operators/Checks.h"

namespace arm_compute::ops
{
/// For an operator whose inputs after the first are all parameters.
constexpr InputUsage get_data_then_parameters_usage(std::size_t input)
{
    return input == 0 ? InputUsage::Data : InputUsage::Parameter;
}

inline bool has_values(const TensorDesc *optional_parameter)
{
    return optional_parameter != nullptr && optional_parameter->element_count() > 0;
}

/// An element of a parameter that is S32 or S64.
Index get_integer(const TensorDesc &parameter, Index index);

/// The value of a parameter that must be a single S32 or S64.
Result<Index> read_integer(const NamedOperand &parameter);

/// The values of a parameter that must be a list of S32 or S64, with at most one for each axis.
Result<Dims> read_integer_list(const NamedOperand &parameter);

/// Converts `axis`, which counts from the end if it is negative, to one that counts from the start.
Result<int> resolve_axis(Index axis, int rank);

/// The same for several, which must differ.
Result<Dims> resolve_axes(const Dims &axes, int rank);

/// The axes 0 to `rank` - 1.
Dims make_axis_list(int rank);
} // namespace arm_compute::ops
