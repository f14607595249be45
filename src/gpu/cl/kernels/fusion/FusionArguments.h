// Addressing for generated epilogues. A kernel views its result as a matrix, and passes the epilogue four
// columns of one row at a time.
#pragma once

#include "src/gpu/cl/kernels/common/KernelTypes.h"

TIDEPOOL_BEGIN_HOST_NAMESPACE
// NOLINTBEGIN(modernize-use-using)

enum
{
    max_row_axes = max_axes - 1
};

/// The axes that a row index decomposes into, fastest first.
typedef struct
{
    int         rank;
    FastDivisor extents[max_row_axes];
} RowAxes;

/// One tensor's strides in elements, which are 0 along broadcast axes.
typedef struct
{
    int row_strides[max_row_axes];
    int column_stride;
} EpilogueStrides;

// NOLINTEND(modernize-use-using)
TIDEPOOL_END_HOST_NAMESPACE
