// The geometry of reduction kernels. A reduction row is the set of elements that differ only in the reduced
// axes.
#pragma once

#include "src/gpu/cl/kernels/common/KernelTypes.h"

TIDEPOOL_BEGIN_HOST_NAMESPACE
// NOLINTBEGIN(modernize-use-using)

enum
{
    /// The maximum work-group size.
    max_reduction_group_size = 256,
    /// The number of float4 vectors that a work-item caches in registers; see row_cache.cl.
    cached_vec4s = 4
};

/// A work-group processes several rows, and assigns a reduction group of work-items to each.
typedef struct
{
    int count;
    int length;
    /// A reduction group has 2^group_size_bits work-items.
    int group_size_bits;
    /// Whether adjacent work-items take adjacent rows, rather than adjacent elements of one row.
    int are_rows_interleaved;
    /// Whether the input rows are contiguous and `length` is a multiple of 4.
    int is_vectorizable;
    /// A row is split among 2^split_bits reduction groups in different work-groups, which write partial
    /// results to the workspace.
    int split_bits;
} ReductionRows;

/// The pass that a launch performs. An unsplit row takes pass_single, and a split row those of the others
/// that its operator needs.
enum
{
    pass_single,
    pass_first,
    pass_second,
    pass_final
};

/// One tensor's axes: those that enumerate the rows, and those within a row.
typedef struct
{
    StridedAxes outer_axes;
    StridedAxes inner_axes;
} ReductionAxes;

/// In the order of ops::Reduce::Operation.
enum
{
    reduce_sum,
    reduce_mean,
    reduce_product,
    reduce_minimum,
    reduce_maximum,
    reduce_norm
};

// NOLINTEND(modernize-use-using)
TIDEPOOL_END_HOST_NAMESPACE
