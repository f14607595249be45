// The Pad, Trilu and Range kernels.
#include "src/gpu/cl/kernels/common/raw_element.cl"
#include "src/gpu/cl/kernels/common/typed_element.cl"
#include "src/gpu/cl/kernels/elementwise/elementwise_loop.cl"
#include "src/gpu/cl/kernels/filling/FillArguments.h"

INLINE ulong join_bits(ElementBits element)
{
    return upsample(element.high, element.low);
}

/// Maps a `position` outside [0, kept) to the input position that the padding `mode` repeats there.
__attribute__((noinline)) int map_padded_position(int mode, int position, int kept)
{
    if (mode == pad_edge || kept == 1)
    {
        return clamp(position, 0, kept - 1);
    }
    if (mode == pad_wrap)
    {
        return position < 0 ? kept - 1 - (-1 - position) % kept : position % kept;
    }
    const int  repeats = mode == pad_symmetric;
    const uint period  = 2 * (uint)(kept - 1 + repeats);
    const uint phase   = (uint)(position < 0 ? -repeats - position : position) % period;
    return min(phase, period - repeats - phase);
}

/// The input position for an output `position`, or -1 where the output is the constant.
INLINE int get_source_position(int mode, PaddedAxis axis, int position)
{
    const int src_position = position - axis.pad_before;
    return src_position >= 0 && src_position < axis.kept ? src_position
           : mode == pad_constant                        ? -1
                                                         : map_padded_position(mode, src_position, axis.kept);
}

/// A work-item writes up to four adjacent elements. `input` starts at the first element that is not cropped.
kernel void pad(const PadArguments p, TENSOR(input), TENSOR(output))
{
    if (get_global_id(0) >= p.count)
    {
        return;
    }
    const PaddedAxis row          = p.axes[0];
    int              linear_index = get_global_id(0);
    const int        column       = 4 * fast_divmod(&linear_index, row.outputs);
    int              src_index    = 0;
    int              dst_index    = column * row.output_stride;
    bool             is_padding   = false;
#pragma unroll
    for (int axis_index = 1; axis_index < max_axes; ++axis_index)
    {
        if (axis_index < p.rank)
        {
            const PaddedAxis axis         = p.axes[axis_index];
            const int        position     = fast_divmod(&linear_index, axis.outputs);
            const int        src_position = get_source_position(p.mode, axis, position);
            dst_index += position * axis.output_stride;
            src_index += max(src_position, 0) * axis.input_stride;
            is_padding = is_padding || src_position < 0;
        }
    }

    const int type           = get_raw_type(p.type);
    const int count          = min(p.row_length - column, 4);
    const int first_position = column - row.pad_before;
    long4     values         = as_long(join_bits(p.value));
    if (!is_padding && first_position >= 0 && first_position <= row.kept - count)
    {
        values = load_integer4(ELEMENTS(uchar, input), type, src_index + first_position * row.input_stride,
                               row.input_stride, count);
    }
    else if (!is_padding)
    {
#pragma unroll 1
        for (int lane = 0; lane < 4; ++lane, values = values.s1230)
        {
            const int src_position = lane < count ? get_source_position(p.mode, row, column + lane) : -1;
            if (src_position >= 0)
            {
                values.s0 = load_bits(ELEMENTS(uchar, input), src_index + src_position * row.input_stride,
                                      get_type_size(type));
            }
        }
    }
    store_integer4(ELEMENTS(uchar, output), type, dst_index, row.output_stride, count, values);
}

/// Keeps the diagonals in [min_value, max_value]. The loop's inputs are the tensor, the row index and the
/// column index.
kernel void trilu(const ElementwiseLoop loop, const int min_value, const int max_value,
                  const int element_size, TENSOR(input), TENSOR(output))
{
    ElementRun run;
    if (locate_run(&loop, &run))
    {
        const int  diagonal = run.offsets[3] - run.offsets[2];
        const bool is_kept  = diagonal >= min_value && diagonal <= max_value;
        store_bits(is_kept ? load_bits(ELEMENTS(uchar, input), run.offsets[1], element_size) : 0,
                   ELEMENTS(uchar, output), run.offsets[0], element_size);
    }
}

/// The loop's input is the position.
kernel void fill_range(const ElementwiseLoop loop, const ElementBits start, const ElementBits delta,
                       const int is_float, const int element_size, TENSOR(output))
{
    ElementRun run;
    if (locate_run(&loop, &run))
    {
        // Both parts of the position are exact as floats.
        const int   position = run.offsets[1];
        const int   low      = position % (1 << FLT_MANT_DIG);
        const float base     = fma(as_float(delta.low), (float)(position - low), as_float(start.low));
        const ulong bits     = is_float ? as_uint(fma(as_float(delta.low), (float)low, base))
                                        : join_bits(start) + position * join_bits(delta);
        store_bits(bits, ELEMENTS(uchar, output), run.offsets[0], element_size);
    }
}
