#pragma once

#include "src/core/operators/Convolution.h"

namespace arm_compute::ops
{
/// A convolution followed by a depthwise convolution, in NHWC, which a device runs tile by tile in one
/// launch. The first has one group, and the second a multiplier of 1.
///
/// Adjacent tiles both compute the pixels of their halo, so it rejects shapes at which that could cost more
/// than a launch.
struct FusedConvDepthwise
{
    static constexpr std::size_t filters_input = biases_input + 1;

    /// The maximum size of the depthwise window along each axis, dilation included.
    static constexpr Index max_window_size = 5;

    Convolution          first;
    DepthwiseConvolution second;

    Result<DataType> infer_types(const TensorDesc &input, const TensorDesc &weights,
                                 const TensorDesc *first_biases, const TensorDesc &filters,
                                 const TensorDesc *second_biases) const;
    Result<Dims>     infer_shapes(const TensorDesc &input, const TensorDesc &weights,
                                  const TensorDesc *first_biases, const TensorDesc &filters,
                                  const TensorDesc *second_biases) const;

    StrideConstraint get_stride_constraint(std::size_t operand) const;
    double           count_flops_per_output(TensorDescs operands) const;

    /// The output shape of `first`, for operands that infer_shapes() has accepted.
    Dims get_intermediate_shape(TensorDescs operands) const;
};
} // namespace arm_compute::ops
