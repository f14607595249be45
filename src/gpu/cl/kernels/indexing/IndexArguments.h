#pragma once

#include "src/gpu/cl/kernels/common/KernelTypes.h"

TIDEPOOL_BEGIN_HOST_NAMESPACE
// NOLINTBEGIN(modernize-use-using)

/// As ops::IndexGeometry.
typedef struct
{
    StridedAxes gathered;
    StridedAxes table;
    StridedAxes indices;
    int         count;
    int         type;

    int index_type;
    int index_stride;
    int allows_negative_indices;
    int rank;
    int extents[max_axes];
    int strides[max_axes];
} IndexArguments;

/// The first out-of-range index. A negative `extent` means no error.
typedef struct
{
    int          extent;
    int          high_bits;
    unsigned int low_bits;
} IndexError;

/// In the order of ops::ScatterND::Combination.
enum
{
    scatter_replace,
    scatter_add,
    scatter_multiply,
    scatter_minimum,
    scatter_maximum
};

// NOLINTEND(modernize-use-using)
TIDEPOOL_END_HOST_NAMESPACE
