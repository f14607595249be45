#pragma once

#include "src/gpu/cl/kernels/common/KernelTypes.h"

TIDEPOOL_BEGIN_HOST_NAMESPACE
// NOLINTBEGIN(modernize-use-using)

enum
{
    /// Matrices with a shorter side are not transposed in tiles, which would be mostly empty.
    min_tile_side = 8
};

typedef struct
{
    /// Columns run along the destination's fastest axis.
    MatrixStrides src;
    MatrixStrides dst;
    int           element_size;
    int           rows;
    int           columns;
    /// The number of work-items (or tiles, when transposing) along the rows and the columns.
    FastDivisor row_tiles;
    FastDivisor column_tiles;
    int         count;
    /// A tile has 2^tile_row_bits rows.
    int tile_row_bits;
} CopyArguments;

// NOLINTEND(modernize-use-using)
TIDEPOOL_END_HOST_NAMESPACE
