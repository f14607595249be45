// How a kernel moves over an image. The kernel's size comes from the weights or the input.
#pragma once

#include "arm_compute/core/CoreTypes.h"
#include "arm_compute/core/Size2D.h"
#include "src/core/OpSchema.h"

namespace arm_compute::ops
{
/// Checks that `value` is from `min_value` to max_extent. `quantity` and `axis` name it, as in "stride" and
/// "width".
Status check_range(const char *quantity, const char *axis, Index value, Index min_value);

struct WindowAxis
{
    Index stride     = 1;
    Index dilation   = 1;
    Index pad_before = 0;
    Index pad_after  = 0;

    /// The input position under a tap of the window of an output position.
    Index position(Index output, Index tap) const { return output * stride - pad_before + tap * dilation; }

    /// The taps of one output position that fall on the input.
    Range get_valid_taps(Index output, Index kernel, Index extent) const
    {
        return find_in_bounds_steps(position(output, 0), dilation, kernel, extent);
    }

    Index get_dilated_size(Index kernel) const { return (kernel - 1) * dilation + 1; }

    /// True if a kernel of size 1 would copy its input.
    bool is_unit() const { return stride == 1 && pad_before == 0 && pad_after == 0; }
};

struct SlidingWindow
{
    enum class Padding
    {
        Explicit,
        /// Enough for an output of ceil(input / stride), with any odd element after (upper) or before
        /// (lower).
        SameUpper,
        SameLower
    };

    SlidingWindow() = default;
    explicit SlidingWindow(const PadStrideInfo &info, const Size2D &dilation = Size2D(1, 1));

    /// Checks the attributes' ranges, and the kernel size against any that the model states.
    Status check(Index kernel_height, Index kernel_width) const;

    /// A copy with explicit padding for this input and kernel.
    SlidingWindow resolve_padding(const TensorDesc &input, Index kernel_height, Index kernel_width) const;

    /// The shape of an image of `channels` with one pixel for each position of the kernel on `input`.
    Result<Dims> infer_output_shape(const TensorDesc &input, Index channels, Index kernel_height,
                                    Index kernel_width) const;

    WindowAxis y;
    WindowAxis x;
    /// Whether a last window may reach past the padding.
    bool rounds_up = false;
    /// Whether it may even start past the input's end.
    bool    may_start_past_end = true;
    Padding padding            = Padding::Explicit;
    /// If not 0, the only size that the kernel may have.
    Index declared_height = 0;
    Index declared_width  = 0;
};
} // namespace arm_compute::ops
