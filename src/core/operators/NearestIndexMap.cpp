// ONNX's coordinate transformations and nearest modes in integer arithmetic. In float32, a coordinate that is
// an integer or a tie can land on either side of it, and select the neighbouring pixel.
#include "src/core/operators/Resize.h"

#include <cmath>

namespace arm_compute::ops
{
namespace
{
/// The input coordinate of output index i is (i * step + start) / denominator, with a positive denominator.
struct RationalCoordinates
{
    Index step        = 0;
    Index start       = 0;
    Index denominator = 1;
};

/// For CropAndResize. The bounds of the region are floats, so each is an integer over a power of two.
std::optional<RationalCoordinates> compute_crop_coordinates(const Interpolate::Axis &axis)
{
    const double magnitude = std::max({1.0F, std::abs(axis.start), std::abs(axis.end)}) *
                             static_cast<double>(axis.in_size + 1) * static_cast<double>(axis.out_size + 1);
    // The bound leaves room for the difference of two numerators.
    for (Index unit = 1; static_cast<double>(unit) * magnitude <= 0x1p60; unit *= 2)
    {
        const double scaled_start = axis.start * static_cast<double>(unit);
        const double scaled_end   = axis.end * static_cast<double>(unit);
        if (scaled_start == std::floor(scaled_start) && scaled_end == std::floor(scaled_end))
        {
            const Index first = static_cast<Index>(scaled_start) * (axis.in_size - 1);
            const Index last  = static_cast<Index>(scaled_end) * (axis.in_size - 1);
            return axis.out_size > 1 ? RationalCoordinates{last - first, first * (axis.out_size - 1),
                                                           unit * (axis.out_size - 1)}
                                     : RationalCoordinates{0, first + last, 2 * unit};
        }
    }
    return std::nullopt;
}

std::optional<RationalCoordinates> compute_coordinates(Interpolate::Mapping     mapping,
                                                       const Interpolate::Axis &axis)
{
    using enum Interpolate::Mapping;
    if (mapping == CropAndResize)
    {
        return compute_crop_coordinates(axis);
    }
    if ((mapping == AlignCorners || mapping == PytorchHalfPixel) && axis.out_size <= 1)
    {
        return RationalCoordinates();
    }
    if (mapping == AlignCorners)
    {
        return RationalCoordinates{axis.in_size - 1, 0, axis.out_size - 1};
    }
    if (!axis.exact_scale)
    {
        return std::nullopt;
    }
    const auto [numerator, denominator] = *axis.exact_scale;
    RationalCoordinates coordinates{2 * denominator, denominator - numerator, 2 * numerator};
    switch (mapping)
    {
        case Asymmetric:
            coordinates.start = 0;
            break;
        case HalfPixelForNearest:
            coordinates.start = denominator;
            break;
        case HalfPixelSymmetric:
            coordinates.start += axis.in_size * numerator - axis.out_size * denominator;
            break;
        default:
            break;
    }
    return coordinates;
}

/// The output indices whose coordinates are from 0 to `axis.in_size` - 1.
Range find_sampled_outputs(RationalCoordinates coordinates, const Interpolate::Axis &axis)
{
    const Index max_numerator = (axis.in_size - 1) * coordinates.denominator;
    if (coordinates.step < 0)
    {
        // Mirroring the input axis leaves the range as it is.
        coordinates.step  = -coordinates.step;
        coordinates.start = max_numerator - coordinates.start;
    }
    const auto count_outputs_below = [&](Index numerator) -> Index
    {
        if (numerator <= coordinates.start)
        {
            return 0;
        }
        return coordinates.step == 0
                   ? axis.out_size
                   : std::min(axis.out_size, divide_up(numerator - coordinates.start, coordinates.step));
    };
    return {count_outputs_below(0), count_outputs_below(max_numerator + 1)};
}

/// What a numerator is increased by, so that a division that rounds down rounds as `rounding` says.
Index compute_rounding_bias(Interpolate::Rounding rounding, Index denominator)
{
    switch (rounding)
    {
        case Interpolate::Rounding::HalfDown:
            return (denominator - 1) / 2;
        case Interpolate::Rounding::HalfUp:
            return denominator / 2;
        case Interpolate::Rounding::Up:
            return denominator - 1;
        default:
            return 0;
    }
}
} // namespace

std::optional<Interpolate::NearestIndexMap> Interpolate::compute_nearest_map(const Axis &axis) const
{
    const std::optional<RationalCoordinates> coordinates = compute_coordinates(mapping, axis);
    if (!coordinates)
    {
        return std::nullopt;
    }
    return NearestIndexMap{coordinates->step,
                           coordinates->start + compute_rounding_bias(rounding, coordinates->denominator),
                           coordinates->denominator,
                           mapping == Mapping::CropAndResize ? find_sampled_outputs(*coordinates, axis)
                                                             : Range{0, axis.out_size}};
}
} // namespace arm_compute::ops
