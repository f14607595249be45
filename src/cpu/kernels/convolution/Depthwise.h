// The depthwise convolution micro-kernel for one output row: NHWC, depth multiplier 1, kernel width 3, 5 or 7
// and horizontal stride 1 or 2. The vertical stride and dilation are unrestricted.
#pragma once

#include "src/core/operators/SlidingWindow.h"
#include "src/cpu/kernels/elementwise/Activation.h"

namespace arm_compute::cpu
{
struct DepthwiseRowArgs
{
    static constexpr Index max_kernel_rows = 7;

    /// The input rows under the window, at `first_column`, excluding padding rows.
    std::array<const float *, max_kernel_rows> inputs;
    Index                                      input_count;
    Index                                      first_column;
    Index                                      input_stride;
    Index                                      input_width;

    ops::WindowAxis window;
    Index           kernel_width;
    /// The weights of the kernel row that `inputs[0]` is multiplied by.
    const float *weights;
    Index        weight_row_stride;
    Index        weight_stride;
    const float *bias; ///< May be null.

    Range  columns;
    Index  channels;
    float *output; ///< At the first of `columns`.
    Index  output_stride;

    FusedActivation activation;
};

/// Whether run_depthwise_row() supports these parameters.
bool supports_depthwise_row(const ops::WindowAxis &x_axis, Index kernel_height, Index kernel_width,
                            Index channels);

/// The output must not be the input.
void run_depthwise_row(const DepthwiseRowArgs &row);
} // namespace arm_compute::cpu
