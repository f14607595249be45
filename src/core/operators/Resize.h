#pragma once

#include "arm_compute/core/Types.h"
#include "src/core/operators/Parameters.h"

namespace arm_compute::ops
{
/// Resamples an image to `size`, or else to the output's height and width.
struct Resize
{
    /// The input positions [first, first + count) that one output position reads, which may lie outside the
    /// image.
    struct Taps
    {
        Index first;
        Index count;
        float first_weight;
        float later_weight;
    };

    /// Output position p is at (p * step + start) / denominator in the input. Rounded down, that is its first
    /// tap, or for a bilinear filter the one after.
    struct CoordinateMap
    {
        Index step;
        Index start;
        Index denominator;
    };

    InterpolationPolicy interpolation  = InterpolationPolicy::BILINEAR;
    SamplingPolicy      sampling       = SamplingPolicy::CENTER;
    bool                aligns_corners = false;
    /// The value outside the image, or empty to repeat the edge.
    std::optional<float> border;
    DataLayout           layout = DataLayout::NHWC;
    /// Empty, or the height and the width.
    Dims size{};

    /// These describe an axis that is resized from `in_size` to `out_size` positions. The arithmetic is
    /// exact.
    bool averages(Index in_size, Index out_size) const
    {
        return interpolation == InterpolationPolicy::AREA && in_size > out_size;
    }
    CoordinateMap get_coordinate_map(Index in_size, Index out_size) const;
    Taps          compute_taps(Index position, Index in_size, Index out_size) const;
    Index         get_max_tap_count(Index in_size, Index out_size) const;

    Result<DataType> infer_types(const TensorDesc &input) const { return infer_float_type(input); }
    Result<Dims>     infer_shapes(const TensorDesc &input, const TensorDesc *output) const;
    OpTraits         get_traits() const { return {.supports_fp16 = true}; }
};

/// Resamples up to two axes of a tensor of any rank, as ONNX's Resize does. Either `scales` or `sizes` has
/// elements, one for each of `axes`. The input is F32 or F16, or of any type for the nearest filter without
/// cropping.
struct Interpolate
{
    enum class Filter
    {
        Nearest,
        Linear,
        Cubic
    };

    /// How an output position is mapped to the input.
    enum class Mapping
    {
        HalfPixel,
        HalfPixelSymmetric,
        PytorchHalfPixel,
        AlignCorners,
        Asymmetric,
        HalfPixelForNearest, ///< ONNX's tf_half_pixel_for_nn.
        CropAndResize
    };

    enum class Rounding
    {
        HalfDown,
        HalfUp,
        Down,
        Up
    };

    enum class AspectRatio
    {
        Stretch,
        NotLarger,
        NotSmaller
    };

    /// A scale as a ratio of positive integers.
    struct Ratio
    {
        Index numerator;
        Index denominator;
    };

    /// The nearest filter in integers. Output index i reads the input at floor((i * step + start) /
    /// denominator), clamped to the axis, unless i is outside `sampled_outputs`: then it is extrapolated.
    struct NearestIndexMap
    {
        Index step;
        Index start;
        Index denominator;
        Range sampled_outputs;
    };

    /// How one axis is resized.
    struct Axis
    {
        Index in_size  = 1;
        Index out_size = 1;
        float scale    = 1;
        // The region of interest, as fractions of the input extent.
        float start = 0;
        float end   = 1;
        /// Empty if `scale` is a float that only approximates the intended ratio, such as 0.6.
        std::optional<Ratio> exact_scale = Ratio{1, 1};
        /// Set for the nearest filter wherever the coordinates are rational. It then replaces the
        /// CoordinateMap.
        std::optional<NearestIndexMap> nearest_map{};

        bool changes() const { return in_size != out_size || scale != 1 || start != 0 || end != 1; }
    };
    using AxisList = std::array<Axis, max_rank>;

    /// Output position p samples the input at (p + bias) * span * factor / divisor + offset - lag.
    struct CoordinateMap
    {
        float bias    = 0;
        float span    = 1;
        float factor  = 1;
        float divisor = 1;
        float offset  = 0;
        float lag     = 0;
        /// From the division on. Otherwise each step is rounded to float32.
        bool is_rounded_once = false;
    };

    /// What one output position reads. A tap outside the axis repeats its end.
    struct Footprint
    {
        Range  taps;
        double centre = 0;
        /// Input positions to a unit of the filter.
        double unit = 1;
    };

    Filter      filter            = Filter::Nearest;
    Mapping     mapping           = Mapping::HalfPixel;
    Rounding    rounding          = Rounding::HalfDown;
    AspectRatio aspect_ratio      = AspectRatio::Stretch;
    float       cubic_coefficient = -0.75f;
    float       extrapolation     = 0;
    bool        antialiases       = false;
    bool        excludes_outside  = false;
    /// Empty for all. A negative one counts from the end.
    Dims axes;

    Result<AxisList> resolve(const TensorDesc &input, const TensorDesc *region, const TensorDesc *scales,
                             const TensorDesc *sizes) const;

    CoordinateMap get_coordinate_map(const Axis &axis) const;
    /// The nearest filter rounds a coordinate up if its fraction is greater than this.
    double get_rounding_threshold() const;
    /// Empty if the coordinates depend on an inexact scale, or their numerators would overflow 64 bits.
    std::optional<NearestIndexMap> compute_nearest_map(const Axis &axis) const;
    /// How many input positions make one unit of the filter. Antialiasing widens it as the axis shrinks.
    double get_filter_scale(const Axis &axis) const;
    /// The filter is zero at this distance and beyond.
    double get_radius(const Axis &axis) const;

    /// Empty where the output is `extrapolation`.
    std::optional<Footprint> compute_footprint(const Axis &axis, Index position) const;
    Index                    get_max_tap_count(const Axis &axis) const;
    /// Not normalized: divide it by the sum over the footprint.
    double compute_weight(const Footprint &footprint, Index tap) const;

    Result<DataType> infer_types(const TensorDesc &input, const TensorDesc *region, const TensorDesc *scales,
                                 const TensorDesc *sizes) const;
    Result<Dims>     infer_shapes(const TensorDesc &input, const TensorDesc *region, const TensorDesc *scales,
                                  const TensorDesc *sizes) const;
    OpTraits         get_traits() const
    {
        return {.supports_fp16       = true,
                .moves_elements_only = filter == Filter::Nearest && mapping != Mapping::CropAndResize,
                .may_enlarge         = true};
    }
    InputUsage get_input_usage(std::size_t input) const { return get_data_then_parameters_usage(input); }
};
} // namespace arm_compute::ops
