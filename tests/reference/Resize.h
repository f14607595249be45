// ONNX's Resize and ConvTranspose.
#pragma once

#include "src/core/operators/Resize.h"
#include "tests/reference/NdArray.h"

namespace arm_compute::test::reference
{
/// Resamples one axis to `extent`. Only the attributes' values are used. The crop is from `start` to `end`.
NdArray interpolate(const NdArray &input, const ops::Interpolate &attributes, int axis, std::int64_t extent,
                    Scalar scale, Scalar start = 0, Scalar end = 1);

struct DeconvolutionAxis
{
    std::int64_t stride;
    std::int64_t dilation;
    /// The positions that are dropped before the output's first.
    std::int64_t cropped;
    std::int64_t extent;
};

/// `weights` is [input channels, output channels of a group, height, width]. `biases` may be left out.
NdArray deconvolve(const NdArray &input, const NdArray &weights, const NdArray &biases, std::int64_t groups,
                   const DeconvolutionAxis &y, const DeconvolutionAxis &x);

/// For a nearest Resize by sizes, the input index that each output reads, or the extrapolation value. The
/// arithmetic is exact if `start` and `end` are floats of at least 1/256, or 0.
std::vector<Scalar> find_nearest_indices(const ops::Interpolate &attributes, std::int64_t input_size,
                                         std::int64_t output_size, Scalar start = 0, Scalar end = 1);
} // namespace arm_compute::test::reference
