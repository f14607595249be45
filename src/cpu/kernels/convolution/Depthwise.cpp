#include "src/cpu/kernels/convolution/Depthwise.h"

#include "src/cpu/kernels/gemm/GemmKernel.h"

#include <utility>

#include "src/cpu/kernels/common/Simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE
{
namespace
{
/// Eight accumulators hide the latency of two FMA units, and fit in 16 registers with a row of weights.
constexpr int max_pixels = TIDEPOOL_FAST_TARGET ? 8 : 3;

/// Computes `Outputs` pixels from column `x`, one vector of channels at a time.
template <int Kernel, int Stride, int Outputs>
void convolve_pixels(const DepthwiseRowArgs &row, Index x)
{
    constexpr int positions   = (Outputs - 1) * Stride + Kernel;
    const Index   first_x     = row.window.position(x, 0);
    const Index   valid_begin = -first_x;
    const Index   valid_end   = row.input_width - first_x;
    const Index   start       = (first_x - row.first_column) * row.input_stride;

    const Index      input_stride  = row.input_stride;
    const Index      weight_stride = row.weight_stride;
    const Index      output_stride = row.output_stride;
    const Index      channels      = row.channels;
    float *const     output        = row.output + (x - row.columns.first) * output_stride;
    const ClampRange clamp_range   = static_cast<const ClampRange &>(row.activation);
    for (Index next = 0; next < channels; next += lanes)
    {
        // The last vector overlaps the one before.
        const Index channel = std::min(next, channels - lanes);
        Vector      accumulators[Outputs];
        TIDEPOOL_UNROLL
        for (Vector &accumulator : accumulators)
        {
            accumulator = row.bias != nullptr ? load(row.bias + channel) : splat(0);
        }
        const float *row_weights = row.weights + channel;
        for (Index ky = 0; ky < row.input_count; ++ky, row_weights += row.weight_row_stride)
        {
            Vector weights[Kernel];
            TIDEPOOL_UNROLL
            for (int kx = 0; kx < Kernel; ++kx)
            {
                weights[kx] = load(row_weights + kx * weight_stride);
            }
            // Each input is loaded once for all windows that contain it. Only the outer positions can be
            // padding.
            const float *const input  = row.inputs[ky];
            Index              offset = start + channel;
            TIDEPOOL_UNROLL
            for (int position = 0; position < positions; ++position, offset += input_stride)
            {
                if ((position < Kernel / 2 && position < valid_begin) ||
                    (position >= positions - Kernel / 2 && position >= valid_end))
                {
                    continue;
                }
                const Vector value = load(input + offset);
                TIDEPOOL_UNROLL
                for (int pixel = 0; pixel < Outputs; ++pixel)
                {
                    if (const int kx = position - pixel * Stride; kx >= 0 && kx < Kernel)
                    {
                        accumulators[pixel] = hn::MulAdd(value, weights[kx], accumulators[pixel]);
                    }
                }
            }
        }
        clamp_accumulators(clamp_range,
                           [&](const auto &callback) HWY_ATTR
                           {
                               TIDEPOOL_UNROLL
                               for (Vector &accumulator : accumulators)
                               {
                                   callback(accumulator);
                               }
                           });
        float *dst = output + channel;
        TIDEPOOL_UNROLL
        for (int pixel = 0; pixel < Outputs; ++pixel, dst += output_stride)
        {
            store(accumulators[pixel], dst);
        }
    }
}

using PixelsFunction = void (*)(const DepthwiseRowArgs &, Index);

/// Indexed by kernel width, then stride, then pixel count.
template <std::size_t... Indices>
constexpr std::array<PixelsFunction, sizeof...(Indices)> make_pixel_functions(
    std::index_sequence<Indices...> /*indices*/)
{
    return {convolve_pixels<3 + Indices / max_pixels / 2 * 2, 1 + Indices / max_pixels % 2,
                            1 + Indices % max_pixels>...};
}

constexpr auto pixel_functions = make_pixel_functions(std::make_index_sequence<3 * 2 * max_pixels>());
} // namespace

void run_depthwise_row(const DepthwiseRowArgs &row)
{
    const PixelsFunction *const kernels =
        &pixel_functions[(row.kernel_width - 3 + row.window.stride - 1) * max_pixels];
    for (Index x = row.columns.first; x < row.columns.last;)
    {
        const Index count = get_balanced_tile_size(row.columns.last - x, max_pixels);
        kernels[count - 1](row, x);
        apply_activation_to_rows(row.activation.second_pass,
                                 row.output + (x - row.columns.first) * row.output_stride, count,
                                 row.channels, row.output_stride);
        x += count;
    }
}
} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

TIDEPOOL_EXPORT_KERNEL(void, run_depthwise_row, (const DepthwiseRowArgs &row), (row));

#if HWY_ONCE
namespace arm_compute::cpu
{

bool supports_depthwise_row(const ops::WindowAxis &x_axis, Index kernel_height, Index kernel_width,
                            Index channels)
{
    return (kernel_width == 3 || kernel_width == 5 || kernel_width == 7) &&
           kernel_height <= DepthwiseRowArgs::max_kernel_rows && x_axis.stride <= 2 && x_axis.dilation == 1 &&
           std::max(x_axis.pad_before, x_axis.pad_after) <= kernel_width / 2 &&
           channels >= get_gemm_config().lanes;
}
} // namespace arm_compute::cpu
#endif
