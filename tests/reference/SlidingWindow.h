// The geometry that convolution and pooling share.
#pragma once

#include "tests/reference/Array.h"

namespace arm_compute::test::reference
{
/// How a window moves along one axis.
struct WindowAxis
{
    int kernel     = 1;
    int stride     = 1;
    int pad_before = 0; ///< Padding.
    int pad_after  = 0;
    int dilation   = 1;

    int span() const { return (kernel - 1) * dilation + 1; }

    /// The input coordinate that a tap reads for an output coordinate. It may lie outside the input.
    int get_input_coordinate(int output, int tap) const
    {
        return output * stride - pad_before + tap * dilation;
    }

    int get_output_extent(int input_extent, bool rounds_up) const
    {
        const int slack = pad_before + input_extent + pad_after - span();
        return (rounds_up ? slack + stride - 1 : slack) / stride + 1;
    }
};

/// One element of the kernel, and the pixel under it.
struct Tap
{
    int kernel_x;
    int kernel_y;
    int x;
    int y;
};

struct SlidingWindow
{
    WindowAxis x         = {};
    WindowAxis y         = x;
    bool       rounds_up = false;

    Shape get_output_shape(const Array &input, int channels) const
    {
        return {x.get_output_extent(input.extent(width_axis), rounds_up),
                y.get_output_extent(input.extent(height_axis), rounds_up), channels,
                input.extent(batch_axis)};
    }

    /// Calls `visit(tap)`, row by row, for each tap of an output element that is inside the input.
    template <typename Visit>
    void for_each_tap(const Array &input, const Index &output, Visit visit) const
    {
        for (int row = 0; row < y.kernel; ++row)
        {
            for (int column = 0; column < x.kernel; ++column)
            {
                const Tap tap{column, row, x.get_input_coordinate(output[width_axis], column),
                              y.get_input_coordinate(output[height_axis], row)};
                if (tap.x >= 0 && tap.x < input.extent(width_axis) && tap.y >= 0 &&
                    tap.y < input.extent(height_axis))
                {
                    visit(tap);
                }
            }
        }
    }
};
} // namespace arm_compute::test::reference
