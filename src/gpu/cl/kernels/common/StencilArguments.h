// A per-channel sliding window, for depthwise convolution and pooling.
//
// A work-item computes a vec4: four adjacent channels of one pixel. In NHWC those are a float4. In NCHW they
// are four planes, and adjacent work-items move along the width, so both layouts read contiguous memory.
#pragma once

#include "src/gpu/cl/kernels/common/KernelTypes.h"

TIDEPOOL_BEGIN_HOST_NAMESPACE
// NOLINTBEGIN(modernize-use-using)

enum
{
    /// The number of output rows that a work-item of depthwise_tiled.cl computes.
    depthwise_tile_height = 4
};

typedef struct
{
    int image;
    int channel;
    int y;
    int x;
} ImageStrides;

/// As ops::WindowAxis, on an input.
typedef struct
{
    int         stride;
    FastDivisor dilation;
    int         pad_before;
    int         pad_after;
    int         taps;
    int         inputs;
    int         outputs;
} StencilAxis;

typedef struct
{
    StencilAxis  y;
    StencilAxis  x;
    ImageStrides input;
    ImageStrides output;
    /// Output channels.
    int channels;

    /// A vec4 index decomposes into these, fastest first, and then the image. NHWC uses `fast_channels` and
    /// NCHW `slow_channels`; the other is 1.
    FastDivisor fast_channels;
    FastDivisor columns;
    FastDivisor rows;
    FastDivisor slow_channels;
    int         vec4_count;
} Stencil;

typedef struct
{
    /// The image stride is 0.
    ImageStrides weights;
    FastDivisor  multiplier;
    Activation   activation;
} DepthwiseArguments;

/// In the order of PoolingType.
enum
{
    pooling_maximum,
    pooling_mean,
    pooling_root_mean_square
};

typedef struct
{
    int   type;
    int   counts_padding;
    float min_value;
    /// A reduction group covers its window in rows of 2^group_width_bits work-items.
    int group_width_bits;
    /// A split window has one reduction row per `split_height` input rows. Within the reduction rows the vec4
    /// index is fastest.
    int         split_height;
    FastDivisor vec4_count;
} PoolingArguments;

/// As NormalizationLayerInfo. The in-map window is the stencil's.
typedef struct
{
    int   channel_radius;
    float kappa;
    float scale;
    float beta;
} LrnArguments;

// NOLINTEND(modernize-use-using)
TIDEPOOL_END_HOST_NAMESPACE
