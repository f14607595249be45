#pragma once

#include "src/gpu/cl/kernels/common/KernelTypes.h"

TIDEPOOL_BEGIN_HOST_NAMESPACE
// NOLINTBEGIN(modernize-use-using)

/// An element of any type, in the low bits.
typedef struct
{
    unsigned int low;
    unsigned int high;
} ElementBits;

/// In the order of Pad::Mode.
enum
{
    pad_constant,
    pad_edge,
    pad_reflect,
    pad_wrap,
    pad_symmetric
};

/// The `kept` input positions that remain after cropping start at output position `pad_before`.
typedef struct
{
    FastDivisor outputs;
    int         pad_before;
    int         kept;
    int         input_stride;
    int         output_stride;
} PaddedAxis;

typedef struct
{
    /// The output's fastest axis is first. Its `outputs`, and `count`, are in units of four elements.
    PaddedAxis  axes[max_axes];
    int         rank;
    int         count;
    int         row_length;
    int         mode;
    int         type;
    ElementBits value;
} PadArguments;

// NOLINTEND(modernize-use-using)
TIDEPOOL_END_HOST_NAMESPACE
