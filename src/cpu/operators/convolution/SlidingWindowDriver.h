// The sliding-window driver of depthwise convolution and pooling, which treats each channel independently.
//
// A task computes a tile of output rows. NHWC input is read in place, skipping the taps in the padding. NCHW
// input is first staged, one tile at a time, with explicit padding and deinterleaved by the stride, so that
// every tap is a contiguous load.
#pragma once

#include "src/core/operators/SlidingWindow.h"
#include "src/cpu/ParallelFor.h"
#include "src/cpu/RowTile.h"
#include "src/cpu/kernels/convolution/WindowKernel.h"
#include "src/cpu/kernels/layout/Copy.h"

namespace arm_compute::cpu
{
/// One axis of a window on an input.
struct KernelAxis : ops::WindowAxis
{
    Index kernel = 1;
    Index extent = 1;

    Range get_valid_taps(Index output) const { return WindowAxis::get_valid_taps(output, kernel, extent); }

    /// The divisor of a mean.
    Index count_taps(Index output, bool counts_padding) const
    {
        return counts_padding
                   ? find_in_bounds_steps(output * stride, dilation, kernel, pad_before + extent + pad_after)
                         .size()
                   : get_valid_taps(output).size();
    }

    /// The reciprocal of count_taps(), or 0 if that is 0.
    float get_mean_scale(Index output, bool counts_padding) const
    {
        const Index count = count_taps(output, counts_padding);
        return count > 0 ? 1.0f / static_cast<float>(count) : 0;
    }
};

class SlidingWindowDriver
{
public:
    struct Attributes
    {
        /// A weighted sum is VectorWeights in either layout.
        WindowOperation operation = WindowOperation::VectorWeights;
        DataLayout      layout    = DataLayout::NHWC;
        KernelAxis      y;
        KernelAxis      x;
        /// Of the weights, [output channels, height, width].
        Dims            weight_strides{0, 0, 0};
        FusedActivation activation{};
        float           empty_window_max = 0;
        bool            counts_padding   = false;
    };

    struct Arguments
    {
        const float *input;
        const float *weights;
        const float *bias;
        float       *output;
    };

    /// Returns the workspace size in bytes.
    std::size_t reshape(const Attributes &attributes, const TensorDesc &input, const TensorDesc &output,
                        int thread_count);

    void run(const Arguments &arguments, const RunContext &context) const;

    /// For NHWC tiles that the caller chooses; see RowTiledOperator. reshape() and run() build on these.
    std::size_t reshape_for_row_tiles(const Attributes &attributes, const TensorDesc &input,
                                      const TensorDesc &output);
    void run_row_tile(const RowTile &row_tile, const float *weights, const float *bias, View scratch) const;

private:
    /// One axis of a staged tile: `phases` sequences of positions a stride apart, each `halo` longer than the
    /// tile.
    struct StagedAxis
    {
        StagedAxis() = default;
        StagedAxis(const KernelAxis &axis, Index tile);

        Index phases            = 1;
        Index halo              = 0;
        bool  has_phase_per_tap = false;
    };

    struct Tile
    {
        Range planes; ///< In NHWC, images.
        Range rows;
        Range columns;
    };

    Index                   tap_count() const { return _attributes.y.kernel * _attributes.x.kernel; }
    bool                    is_mean() const;
    WindowKernelArgs<float> make_kernel_args(const float *weights, const float *bias) const;

    void convolve_rows(const RowTile &row_tile, const float *weights, const float *bias) const;
    void run_nchw(const Tile &tile, const Arguments &arguments, View scratch) const;
    void list_staged_taps(Tap *taps) const;
    void stage_tile(const Plane &plane, const Tile &tile, float *staged) const;

    Attributes _attributes;
    TensorDesc _input;
    TensorDesc _output;
    bool       _is_nchw        = false;
    bool       _has_row_kernel = false;

    Partition   _planes;
    Partition   _rows;
    Partition   _columns;
    ParallelFor _parallel_for;

    StagedAxis _staged_y;
    StagedAxis _staged_x;
    Index      _row_stride   = 0;
    Index      _phase_stride = 0;
};
} // namespace arm_compute::cpu
