#include "tests/reference/Resize.h"

#include <cmath>

namespace arm_compute::test::reference
{
namespace
{
using Attributes = ops::Interpolate;
using std::int64_t;

Scalar map_coordinate(Attributes::Mapping mapping, Scalar x, Scalar input_size, Scalar output_size,
                      Scalar scale, Scalar start, Scalar end)
{
    switch (mapping)
    {
        using enum Attributes::Mapping;
        case HalfPixel:
            return (x + 0.5) / scale - 0.5;
        case HalfPixelSymmetric:
            return (input_size - 1) / 2 + (x - (output_size - 1) / 2) / scale;
        case PytorchHalfPixel:
            return output_size == 1 ? 0 : (x + 0.5) / scale - 0.5;
        case AlignCorners:
            return output_size == 1 ? 0 : x * (input_size - 1) / (output_size - 1);
        case Asymmetric:
            return x / scale;
        case HalfPixelForNearest:
            return (x + 0.5) / scale;
        default:
            return output_size == 1
                       ? (start + end) * (input_size - 1) / 2
                       : (start * (output_size - 1 - x) + end * x) * (input_size - 1) / (output_size - 1);
    }
}

/// The filter weight at `offset` from the sampled coordinate.
Scalar get_filter_weight(const Attributes &attributes, Scalar offset, Scalar scale)
{
    if (attributes.filter == Attributes::Filter::Nearest)
    {
        using enum Attributes::Rounding;
        const bool is_selected = attributes.rounding == HalfDown ? offset >= -0.5 && offset < 0.5
                                 : attributes.rounding == HalfUp ? offset > -0.5 && offset <= 0.5
                                 : attributes.rounding == Down   ? offset > -1 && offset <= 0
                                                                 : offset >= 0 && offset < 1;
        return is_selected ? 1 : 0;
    }
    const Scalar x = std::abs(offset) * (attributes.antialiases && scale < 1 ? scale : 1);
    const Scalar a = attributes.cubic_coefficient;
    if (attributes.filter == Attributes::Filter::Linear)
    {
        return x < 1 ? 1 - x : 0;
    }
    return x < 1   ? (a + 2) * x * x * x - (a + 3) * x * x + 1
           : x < 2 ? a * (x * x * x - 5 * x * x + 8 * x - 4)
                   : 0;
}
} // namespace

NdArray interpolate(const NdArray &input, const Attributes &attributes, int axis, int64_t extent,
                    Scalar scale, Scalar start, Scalar end)
{
    const int64_t input_size = input.shape[axis];
    const auto    radius     = static_cast<int64_t>(3 + 2 / scale);
    const bool    excludes = attributes.excludes_outside && attributes.filter != Attributes::Filter::Nearest;
    const auto    element  = [&](NdShape position) -> Scalar
    {
        const Scalar source =
            map_coordinate(attributes.mapping, position[axis], input_size, extent, scale, start, end);
        if (attributes.mapping == Attributes::Mapping::CropAndResize &&
            (source < 0 || source > input_size - 1))
        {
            return attributes.extrapolation;
        }
        Scalar sum        = 0;
        Scalar weight_sum = 0;
        for (int64_t tap = std::llround(source) - radius; tap <= std::llround(source) + radius; ++tap)
        {
            position[axis] = std::clamp<int64_t>(tap, 0, input_size - 1);
            const Scalar weight =
                excludes && position[axis] != tap ? 0 : get_filter_weight(attributes, tap - source, scale);
            sum += weight * input[position];
            weight_sum += weight;
        }
        return sum / weight_sum;
    };
    NdShape shape = input.shape;
    shape[axis]   = extent;
    return generate_nd(input.type, shape, element);
}

std::vector<Scalar> find_nearest_indices(const Attributes &attributes, int64_t input_size,
                                         int64_t output_size, Scalar start, Scalar end)
{
    // Each coordinate has an exact numerator and one division, so integers and ties stay exact.
    const auto compute_coordinate = [&](Scalar index) -> Scalar
    {
        switch (attributes.mapping)
        {
            using enum Attributes::Mapping;
            case AlignCorners:
            case CropAndResize:
                return map_coordinate(attributes.mapping, index, input_size, output_size, 0, start, end);
            case Asymmetric:
                return index * input_size / output_size;
            case HalfPixelForNearest:
                return (index + 0.5) * input_size / output_size;
            default:
                return attributes.mapping == PytorchHalfPixel && output_size == 1
                           ? 0
                           : ((index + 0.5) * input_size - 0.5 * output_size) / output_size;
        }
    };
    std::vector<Scalar> indices;
    for (int64_t index = 0; index < output_size; ++index)
    {
        const Scalar  coordinate  = compute_coordinate(index);
        const auto    lower_index = static_cast<int64_t>(std::floor(coordinate));
        const int64_t nearest_index =
            lower_index + (get_filter_weight(attributes, lower_index - coordinate, 1) == 1 ? 0 : 1);
        const bool is_extrapolated = attributes.mapping == Attributes::Mapping::CropAndResize &&
                                     (coordinate < 0 || coordinate > input_size - 1);
        indices.push_back(is_extrapolated
                              ? attributes.extrapolation
                              : static_cast<Scalar>(std::clamp<int64_t>(nearest_index, 0, input_size - 1)));
    }
    return indices;
}

NdArray deconvolve(const NdArray &input, const NdArray &weights, const NdArray &biases, int64_t groups,
                   const DeconvolutionAxis &y, const DeconvolutionAxis &x)
{
    const int64_t filters = weights.shape[1];
    NdArray       output  = generate_nd(input.type, {input.shape[0], groups * filters, y.extent, x.extent},
                                        [&](const NdShape &position)
                                        { return biases.is_present() ? biases.values[position[1]] : 0; });
    // Each input element adds its multiple of a kernel to each output channel of its group.
    const auto scatter = [&](const NdShape &src)
    {
        const Scalar  value  = input[src];
        const Scalar *weight = &weights.values[weights.get_flat_index({src[1], 0, 0, 0})];
        NdShape       dst    = src;
        const auto    add    = [&](const NdShape &tap)
        {
            dst[1] = src[1] / (input.shape[1] / groups) * filters + tap[0];
            dst[2] = src[2] * y.stride + tap[1] * y.dilation - y.cropped;
            dst[3] = src[3] * x.stride + tap[2] * x.dilation - x.cropped;
            if (dst[2] >= 0 && dst[2] < y.extent && dst[3] >= 0 && dst[3] < x.extent)
            {
                output.values[output.get_flat_index(dst)] += value * *weight;
            }
            ++weight;
        };
        for_each_position({filters, weights.shape[2], weights.shape[3]}, add);
    };
    for_each_position(input.shape, scatter);
    return output;
}
} // namespace arm_compute::test::reference
