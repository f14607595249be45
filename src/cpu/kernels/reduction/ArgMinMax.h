// The kernels of ops::ArgMinMax.
#pragma once

#include "src/core/operators/Reduction.h"
#include "src/cpu/kernels/reduction/Reduce.h"

namespace arm_compute::cpu
{
/// The index of the minimum or maximum of `length` contiguous elements.
Index find_arg_min_max_in_row(const ops::ArgMinMax &attributes, DataType type, const void *src, Index length);

/// The running minimum or maximum of each column.
struct ArgMinMaxState
{
    /// The number of rows processed.
    std::int32_t row_count = 0;
    std::int32_t positions[max_reduced_columns];
    // Only S64 uses the 64-bit keys, which would halve the speed of the other types.
    std::int32_t keys[max_reduced_columns];
    std::int64_t wide_keys[max_reduced_columns];
};

/// Updates `state` with `rows`, each of `columns` contiguous elements.
void update_arg_min_max_columns(const ops::ArgMinMax &attributes, DataType type, const void *src,
                                StridedCount rows, Index columns, ArgMinMaxState &state);
} // namespace arm_compute::cpu
