// The arguments of a batched implicit GEMM, whose LHS is the im2col view of some images. A dense matrix is
// the case of one unpadded window per image, so convolution and GEMM are one kernel.
//
// Row indices run through the whole batch. K decomposes into (kernel row, kernel column, channel).
#pragma once

#include "src/gpu/cl/kernels/common/KernelTypes.h"

TIDEPOOL_BEGIN_HOST_NAMESPACE
// NOLINTBEGIN(modernize-use-using)

/// Output position p and tap t read the input at (p * stride + t * dilation + start) / input_dilation, if
/// that is an integer and in range. `input_dilation` is 1 except in a deconvolution, whose programs
/// define HAS_INPUT_DILATION.
///
/// Outputs that are `input_dilation` apart form a phase (a subconvolution). They all use the same taps,
/// which are `period` apart.
typedef struct
{
    FastDivisor outputs;
    int         stride;
    int         dilation;
    int         start;
    FastDivisor input_dilation;
    int         period;
    int         extent;
    int         input_stride;
} Im2colAxis;

typedef struct
{
    StridedAxes images;
    Im2colAxis  y;
    Im2colAxis  x;
    int         channel_stride;
    /// A power of two divides this only if it divides every tap's offset and every K index at which a tap
    /// starts.
    int stride_bits;
} LhsArguments;

typedef struct
{
    StridedAxes batch_axes;
    int         y_stride;
    int         x_stride;
    int         channel_stride;
    int         column_stride;
    /// Likewise for the offset of each K index. It is odd unless that offset is k * channel_stride.
    int stride_bits;
} RhsArguments;

typedef struct
{
    StridedAxes rows;
    int         column_stride;
} OutputStrides;

/// output = activation(scale * accumulator + addend_scale * addend + residual)
///
/// accumulator.cl has the output stage for integers. Their addend has no memory, and its offset is the output
/// channel.
typedef struct
{
    OutputStrides output;
    OutputStrides addend;
    OutputStrides residual;
    float         scale;
    float         addend_scale;
    Activation    activation;
    /// A multiple of 4 only if the rows of all three tensors consist of whole, contiguous vec4s.
    int stride_bits;
} EpilogueArguments;

typedef struct
{
    /// M and N of one batch entry.
    int rows;
    int columns;
    /// K of the whole filter. A phase accumulates only its own taps.
    int k_size;
    /// The two faster axes of K.
    FastDivisor channels;
    FastDivisor kernel_width;

    /// The work-group index decomposes into column tile, row tile and batch index, fastest first. The grid's
    /// second dimension is the split-K index. Within the row tiles the phase is fastest, as the phases read
    /// the same input.
    FastDivisor column_tiles;
    FastDivisor row_tiles;
    int         batch_count;
    /// With split-K, each split writes its accumulators to the workspace as [split_count, all rows, columns
    /// padded to 4].
    int split_count;
    int k_per_split;
} GemmArguments;

// NOLINTEND(modernize-use-using)
TIDEPOOL_END_HOST_NAMESPACE
