// The sliding-window kernel of depthwise convolution and pooling, for both layouts. Each output is a
// reduction over a list of taps, vectorized along the contiguous axis.
#pragma once

#include "src/cpu/kernels/elementwise/Activation.h"

#include <span>

namespace arm_compute::cpu
{
/// Element offsets into the window of an output row, and into the weights.
struct Tap
{
    Index input;
    Index weight;
};

enum class WindowOperation
{
    VectorWeights,    ///< A weighted sum with separate weights and a bias for each element of a row.
    BroadcastWeights, ///< A weighted sum with one weight per tap, and one bias.
    Maximum,
    Mean,
    RootMeanSquare
};

/// Output rows that share a list of taps. In NHWC a row is the channels of one pixel, and in NCHW an image
/// row.
template <typename T>
struct WindowKernelArgs
{
    WindowOperation      operation;
    std::span<const Tap> taps;
    /// For BroadcastWeights and int16 pairs: taps come in groups of this size, whose inputs are
    /// `input_stride` apart.
    Index tap_group_size;

    Index    rows;
    Index    length;
    const T *input;
    Index    input_stride;
    T       *output;
    Index    output_stride;

    const T     *weights;
    const float *bias; ///< May be null.
    /// For VectorWeights: the depth multiplier.
    Index multiplier;

    /// The initial value of a maximum.
    float empty_window_max;

    /// A mean is the sum times `scale`, and times the row's and the element's scale if those are not null.
    float        scale;
    const float *row_scales;
    const float *element_scales;

    FusedActivation activation;
};

void run_window_kernel(const WindowKernelArgs<float> &args);

/// Computes VectorWeights on int16 pairs, with int32 outputs and no bias or activation.
void run_int16_window_kernel(const WindowKernelArgs<std::int32_t> &args);
} // namespace arm_compute::cpu
