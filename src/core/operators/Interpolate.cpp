// A scale such as 0.6 is not exact in float32, so its output size and coordinates are computed in float32, in
// ONNX Runtime's order of operations: exact arithmetic on the rounded scale would select other pixels than
// the intended ratio does. Sizes and exact scales are handled in integers.
#include "src/core/operators/Resize.h"

#include <cmath>

namespace arm_compute::ops
{
namespace
{
using Axis     = Interpolate::Axis;
using AxisList = Interpolate::AxisList;

Result<std::span<const float>> read_finite_floats(const NamedOperand &parameter, Index count)
{
    TIDEPOOL_RETURN_ERROR_IF(parameter.operand->shape != Dims{count},
                             "{} has the shape {} but must be a list of {}", parameter.name,
                             parameter.operand->shape, count);
    const std::span values(static_cast<const float *>(parameter.operand->values),
                           static_cast<std::size_t>(count));
    for (const float value : values)
    {
        TIDEPOOL_RETURN_ERROR_IF(!std::isfinite(value), "{} holds {} but must be finite", parameter.name,
                                 value);
    }
    return values;
}

/// Empty unless `scale` is a multiple of 1/1024, which the rounding of a decimal or of a quotient of sizes
/// seldom is.
std::optional<Interpolate::Ratio> find_exact_ratio(float scale)
{
    constexpr Index denominator = 1024;
    const double    numerator   = double{scale} * denominator;
    if (numerator != std::floor(numerator) || numerator > max_extent)
    {
        return std::nullopt;
    }
    return Interpolate::Ratio{static_cast<Index>(numerator), denominator};
}

/// `extent` has an integer value.
Status set_scale(Axis &axis, float scale, std::optional<Interpolate::Ratio> exact_scale, double extent)
{
    TIDEPOOL_RETURN_ERROR_IF(extent > max_extent, "a scale of {} takes an extent of {} past the limit of {}",
                             scale, axis.in_size, max_extent);
    axis.scale       = scale;
    axis.exact_scale = exact_scale;
    axis.out_size    = static_cast<Index>(extent);
    return {};
}

Status apply_scales(const TensorDesc &scales, const Dims &resized_axes, AxisList &axes)
{
    TIDEPOOL_ASSIGN_OR_RETURN(const auto values,
                              read_finite_floats({"scales", &scales}, resized_axes.size()));
    for (int index = 0; index < resized_axes.size(); ++index)
    {
        const float scale = values[index];
        Axis       &axis  = axes[resized_axes[index]];
        TIDEPOOL_RETURN_ERROR_IF(scale <= 0, "the scale of axis {} is {} but must be positive",
                                 resized_axes[index], scale);
        const std::optional<Interpolate::Ratio> ratio = find_exact_ratio(scale);
        const double extent = ratio ? double{scale} * static_cast<double>(axis.in_size)
                                    : scale * static_cast<float>(axis.in_size);
        TIDEPOOL_TRY(set_scale(axis, scale, ratio, std::floor(extent)));
    }
    return {};
}

Status apply_sizes(const TensorDesc &sizes, const Dims &resized_axes, AxisList &axes)
{
    TIDEPOOL_TRY(check_vectors({{"sizes", &sizes}}, resized_axes.size(), "axes to resize"));
    TIDEPOOL_ASSIGN_OR_RETURN(const Dims values, read_integer_list({"sizes", &sizes}));
    for (int index = 0; index < resized_axes.size(); ++index)
    {
        Axis &axis    = axes[resized_axes[index]];
        axis.out_size = values[index];
        TIDEPOOL_RETURN_ERROR_IF(
            axis.out_size < 0 || axis.out_size > max_extent || (axis.in_size == 0 && axis.out_size > 0),
            "axis {} cannot be resized from {} to {}", resized_axes[index], axis.in_size, axis.out_size);
        axis.scale =
            axis.in_size == 0 ? 1 : static_cast<float>(axis.out_size) / static_cast<float>(axis.in_size);
        axis.exact_scale =
            axis.in_size == 0 ? Interpolate::Ratio{1, 1} : Interpolate::Ratio{axis.out_size, axis.in_size};
    }
    return {};
}

/// Gives all of `resized_axes` one scale: the minimum of theirs, or the maximum.
Status keep_aspect_ratio(bool uses_min_scale, const Dims &resized_axes, AxisList &axes)
{
    const auto get_ratio = [&](Index index)
    { return axes[index].exact_scale.value_or(Interpolate::Ratio{1, 1}); };
    const auto is_less = [](Interpolate::Ratio lhs, Interpolate::Ratio rhs)
    { return lhs.numerator * rhs.denominator < rhs.numerator * lhs.denominator; };
    const auto [min_axis, max_axis] = std::ranges::minmax(resized_axes, is_less, get_ratio);
    const float              scale  = axes[uses_min_scale ? min_axis : max_axis].scale;
    const Interpolate::Ratio ratio  = get_ratio(uses_min_scale ? min_axis : max_axis);
    for (const Index index : resized_axes)
    {
        Axis &axis = axes[index];
        // Ties round up.
        const Index extent = (axis.in_size * ratio.numerator + ratio.denominator / 2) / ratio.denominator;
        TIDEPOOL_TRY(set_scale(axis, scale, ratio, static_cast<double>(extent)));
    }
    return {};
}

Status apply_region(const TensorDesc &region, const Dims &resized_axes, AxisList &axes)
{
    TIDEPOOL_ASSIGN_OR_RETURN(const auto values,
                              read_finite_floats({"roi", &region}, 2 * resized_axes.size()));
    for (int index = 0; index < resized_axes.size(); ++index)
    {
        axes[resized_axes[index]].start = values[index];
        axes[resized_axes[index]].end   = values[resized_axes.size() + index];
    }
    return {};
}

/// The input coordinate that output index `position` samples.
float compute_coordinate(const Interpolate::CoordinateMap &map, Index position)
{
    const float numerator = (static_cast<float>(position) + map.bias) * map.span * map.factor;
    return map.is_rounded_once ? static_cast<float>(map.offset + double{numerator} / map.divisor - map.lag)
                               : numerator / map.divisor + map.offset - map.lag;
}
} // namespace

Interpolate::CoordinateMap Interpolate::get_coordinate_map(const Axis &axis) const
{
    const auto          in_size  = static_cast<float>(axis.in_size);
    const auto          out_size = static_cast<float>(axis.out_size);
    const CoordinateMap at_start{.factor = 0};
    CoordinateMap       half_pixel{.bias = 0.5f, .divisor = axis.scale, .lag = 0.5f};
    switch (mapping)
    {
        using enum Mapping;
        case HalfPixel:
            break;
        case HalfPixelSymmetric:
            half_pixel.offset          = in_size / 2 * (1 - out_size / (axis.scale * in_size));
            half_pixel.is_rounded_once = true;
            break;
        case PytorchHalfPixel:
            return axis.out_size > 1 ? half_pixel : at_start;
        case AlignCorners:
            return axis.out_size > 1 ? CoordinateMap{.factor = in_size - 1, .divisor = out_size - 1}
                                     : at_start;
        case Asymmetric:
            return {.divisor = axis.scale};
        case HalfPixelForNearest:
            return {.bias = 0.5f, .divisor = axis.scale};
        case CropAndResize:
            return axis.out_size > 1
                       ? CoordinateMap{.span    = axis.end - axis.start,
                                       .factor  = in_size - 1,
                                       .divisor = out_size - 1,
                                       .offset  = axis.start * (in_size - 1)}
                       : CoordinateMap{.factor = 0, .offset = (axis.start + axis.end) / 2 * (in_size - 1)};
    }
    return half_pixel;
}

double Interpolate::get_rounding_threshold() const
{
    // ONNX Runtime treats a fraction this close to 0.5 as a tie that float32 has missed.
    constexpr double tie_tolerance = 1e-6;
    using enum Rounding;
    return rounding == HalfDown ? 0.5 + tie_tolerance
           : rounding == HalfUp ? 0.5 - tie_tolerance
           : rounding == Down   ? 1
                                : 0;
}

double Interpolate::get_filter_scale(const Axis &axis) const
{
    return antialiases && axis.scale < 1 ? 1.0 / axis.scale : 1;
}

double Interpolate::get_radius(const Axis &axis) const
{
    return (filter == Filter::Cubic ? 2 : 1) * get_filter_scale(axis);
}

Result<AxisList> Interpolate::resolve(const TensorDesc &input, const TensorDesc *region,
                                      const TensorDesc *scales, const TensorDesc *sizes) const
{
    TIDEPOOL_ASSIGN_OR_RETURN(const Dims resized_axes,
                              resolve_axes(axes.empty() ? make_axis_list(input.rank()) : axes, input.rank()));
    TIDEPOOL_RETURN_ERROR_IF(has_values(scales) == has_values(sizes),
                             "one of scales and sizes must have values, but {}",
                             has_values(scales) ? "both do" : "neither does");

    AxisList resolved;
    for (int axis = 0; axis < input.rank(); ++axis)
    {
        resolved[axis] = {input.shape[axis], input.shape[axis]};
    }
    TIDEPOOL_TRY(has_values(scales) ? apply_scales(*scales, resized_axes, resolved)
                                    : apply_sizes(*sizes, resized_axes, resolved));
    if (has_values(sizes) && aspect_ratio != AspectRatio::Stretch)
    {
        TIDEPOOL_TRY(keep_aspect_ratio(aspect_ratio == AspectRatio::NotLarger, resized_axes, resolved));
    }
    if (has_values(region) && mapping == Mapping::CropAndResize)
    {
        TIDEPOOL_TRY(apply_region(*region, resized_axes, resolved));
    }
    for (Axis &axis : resolved)
    {
        if (filter == Filter::Nearest && axis.changes())
        {
            axis.nearest_map = compute_nearest_map(axis);
        }
    }
    return resolved;
}

std::optional<Interpolate::Footprint> Interpolate::compute_footprint(const Axis &axis, Index position) const
{
    if (!axis.changes())
    {
        return Footprint{{position, position + 1}};
    }
    const auto clamp_tap = [&](Index tap) { return std::clamp<Index>(tap, 0, axis.in_size - 1); };
    if (const std::optional<NearestIndexMap> &map = axis.nearest_map)
    {
        if (position < map->sampled_outputs.first || position >= map->sampled_outputs.last)
        {
            return std::nullopt;
        }
        // A negative numerator is clamped to index 0, however the division rounds.
        const Index tap = clamp_tap((position * map->step + map->start) / map->denominator);
        return Footprint{{tap, tap + 1}};
    }
    const double coordinate = compute_coordinate(get_coordinate_map(axis), position);
    if (mapping == Mapping::CropAndResize &&
        !(coordinate >= 0 && coordinate <= static_cast<double>(axis.in_size - 1)))
    {
        return std::nullopt;
    }

    const double floor_coordinate = std::floor(coordinate);
    if (filter == Filter::Nearest || (get_filter_scale(axis) == 1 && coordinate == floor_coordinate))
    {
        const Index tap = clamp_tap(static_cast<Index>(floor_coordinate) +
                                    (coordinate - floor_coordinate > get_rounding_threshold() ? 1 : 0));
        return Footprint{{tap, tap + 1}};
    }
    const Range taps{static_cast<Index>(std::floor(coordinate - get_radius(axis))) + 1,
                     static_cast<Index>(std::ceil(coordinate + get_radius(axis)))};
    return Footprint{excludes_outside ? Range{clamp_tap(taps.first), clamp_tap(taps.last - 1) + 1} : taps,
                     coordinate, get_filter_scale(axis)};
}

double Interpolate::compute_weight(const Footprint &footprint, Index tap) const
{
    if (footprint.taps.size() == 1)
    {
        return 1;
    }
    const double x = std::abs(static_cast<double>(tap) - footprint.centre) / footprint.unit;
    if (filter == Filter::Linear)
    {
        return 1 - x;
    }
    // Keys' cubic convolution kernel.
    const double a = cubic_coefficient;
    return x <= 1 ? ((a + 2) * x - (a + 3)) * x * x + 1 : a * (x - 1) * (x - 2) * (x - 2);
}

Index Interpolate::get_max_tap_count(const Axis &axis) const
{
    return filter == Filter::Nearest || !axis.changes() ? 1
                                                        : static_cast<Index>(std::ceil(2 * get_radius(axis)));
}

Result<DataType> Interpolate::infer_types(const TensorDesc &input, const TensorDesc *region,
                                          const TensorDesc *scales, const TensorDesc *sizes) const
{
    TIDEPOOL_TRY(get_traits().moves_elements_only ? Status() : check_float({{"input", &input}}));
    TIDEPOOL_TRY(
        check_types({{"roi", has_values(region) && mapping == Mapping::CropAndResize ? region : nullptr},
                     {"scales", has_values(scales) ? scales : nullptr}},
                    {DataType::F32}));
    TIDEPOOL_TRY(check_indices({{"sizes", has_values(sizes) ? sizes : nullptr}}));
    return input.type;
}

Result<Dims> Interpolate::infer_shapes(const TensorDesc &input, const TensorDesc *region,
                                       const TensorDesc *scales, const TensorDesc *sizes) const
{
    TIDEPOOL_ASSIGN_OR_RETURN(const AxisList resolved, resolve(input, region, scales, sizes));

    Dims shape;
    for (int axis = 0; axis < input.rank(); ++axis)
    {
        shape.push_back(resolved[axis].out_size);
    }
    const auto changed_axis_count = std::ranges::count_if(resolved, &Axis::changes);
    TIDEPOOL_RETURN_ERROR_IF(changed_axis_count > 2,
                             "going from {} to {} resamples {} axes, but the limit is 2", input.shape, shape,
                             changed_axis_count);
    return shape;
}
} // namespace arm_compute::ops
