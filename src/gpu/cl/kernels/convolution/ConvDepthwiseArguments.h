// A convolution fused with the depthwise convolution of its result. A work-group computes a patch of the
// output, and the rows of its GEMM tile are the intermediate pixels that the patch reads.
#pragma once

#include "src/gpu/cl/kernels/common/StencilArguments.h"

TIDEPOOL_BEGIN_HOST_NAMESPACE
// NOLINTBEGIN(modernize-use-using)

enum
{
    /// The maximum height and width of the depthwise kernel.
    max_depthwise_size = 5
};

typedef struct
{
    StencilAxis window;
    FastDivisor patches;
    /// The outputs per patch, and the maximum number of inputs that they read.
    FastDivisor outputs;
    FastDivisor inputs;
} PatchAxis;

typedef struct
{
    PatchAxis    y;
    PatchAxis    x;
    ImageStrides filters;
    ImageStrides output;
    Activation   first_activation;
    Activation   second_activation;
} PatchArguments;

// NOLINTEND(modernize-use-using)
TIDEPOOL_END_HOST_NAMESPACE
