#include "src/core/operators/Resize.h"

#include "src/core/operators/Checks.h"

namespace arm_compute::ops
{
Resize::CoordinateMap Resize::get_coordinate_map(Index in_size, Index out_size) const
{
    if (averages(in_size, out_size))
    {
        return {in_size, 0, out_size};
    }
    // In units of half a pixel, so that pixel centers are integers.
    const bool  is_centered      = sampling == SamplingPolicy::CENTER;
    const Index corner           = aligns_corners && out_size > 1 ? 1 : 0;
    const Index half_denominator = out_size - corner;
    const Index start            = is_centered ? in_size - corner : 0;
    // A bilinear filter counts from position -1, so that the division rounds down.
    const Index shift = interpolation == InterpolationPolicy::BILINEAR
                            ? (is_centered ? half_denominator : 2 * half_denominator)
                            : (aligns_corners ? half_denominator : 0);
    return {2 * (in_size - corner), start + shift, 2 * half_denominator};
}

Resize::Taps Resize::compute_taps(Index position, Index in_size, Index out_size) const
{
    const auto [step, start, denominator] = get_coordinate_map(in_size, out_size);
    const Index numerator                 = position * step + start;
    const Index first_tap                 = numerator / denominator;
    if (averages(in_size, out_size))
    {
        const Index count  = divide_up(numerator + step, denominator) - first_tap;
        const float weight = 1.0f / static_cast<float>(count);
        return {first_tap, count, weight, weight};
    }
    if (interpolation != InterpolationPolicy::BILINEAR)
    {
        return {first_tap, 1, 1, 0};
    }
    const double fraction = static_cast<double>(numerator % denominator) / static_cast<double>(denominator);
    return {first_tap - 1, fraction > 0 ? 2 : 1, static_cast<float>(1 - fraction),
            static_cast<float>(fraction)};
}

Index Resize::get_max_tap_count(Index in_size, Index out_size) const
{
    if (averages(in_size, out_size))
    {
        return divide_up(in_size, out_size) + (in_size % out_size != 0 ? 1 : 0);
    }
    return interpolation == InterpolationPolicy::BILINEAR ? 2 : 1;
}

Result<Dims> Resize::infer_shapes(const TensorDesc &input, const TensorDesc *output) const
{
    TIDEPOOL_TRY(check_rank({"the input", &input}, 4, 4));
    TIDEPOOL_RETURN_ERROR_IF(output == nullptr && size.empty(),
                             "the output needs a shape, which gives the new width and height");
    TIDEPOOL_RETURN_ERROR_IF(aligns_corners && sampling != SamplingPolicy::TOP_LEFT,
                             "align_corners needs TOP_LEFT sampling");
    TIDEPOOL_RETURN_ERROR_IF(input.shape[width_axis] > 1 &&
                                 input.shape[width_axis] * input.strides[width_axis] > max_extent,
                             "a row of the input spans more than {} elements", max_extent);
    const Dims &out_size = size.empty() ? output->shape : size;
    TIDEPOOL_RETURN_ERROR_IF(!size.empty() && (out_size[-2] < 1 || out_size[-1] < 1),
                             "the output's width and height are {} and {} but must be positive", out_size[-1],
                             out_size[-2]);
    return Dims{input.shape[batch_axis], input.shape[channel_axis], out_size[-2], out_size[-1]};
}
} // namespace arm_compute::ops
