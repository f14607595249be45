#pragma once

#include "arm_compute/function_info/ActivationLayerInfo.h"
#include "src/core/operators/SlidingWindow.h"

namespace arm_compute::ops
{
/// The input indices of all convolution schemas.
enum ConvolutionInput : std::size_t
{
    image_input,
    weights_input,
    biases_input,
    residual_input
};

/// The constraints of a convolution with weights of rank 4, which may have any strides.
constexpr StrideConstraint get_convolution_constraint(std::size_t operand, DataLayout layout)
{
    return operand == weights_input  ? StrideConstraint::Any
           : operand == biases_input ? StrideConstraint::Dense
                                     : get_layout_constraint(layout);
}

/// Whether `constant` is float weights of rank 4 whose first axis `groups` divides.
bool are_convolution_weights(std::size_t input, const TensorDesc &constant, Index groups);

/// Cross-correlates an image with weights [output channels, input channels of a group, height, width]. The
/// residual, of the output's shape, is added before the activation.
struct Convolution
{
    SlidingWindow       window;
    Index               groups = 1;
    ActivationLayerInfo activation;
    /// The output's layout, which decides how the weights are packed.
    DataLayout layout = DataLayout::NHWC;
    /// With packed weights, a back end may round both operands to bfloat16.
    bool allows_bfloat16 = false;
    /// Whether F16 weights may accompany F32 operands. Only the CPU implements this.
    bool allows_fp16_weights = false;

    Result<DataType> infer_types(const TensorDesc &input, const TensorDesc &weights, const TensorDesc *biases,
                                 const TensorDesc *residual) const;
    Result<Dims> infer_shapes(const TensorDesc &input, const TensorDesc &weights, const TensorDesc *biases,
                              const TensorDesc *residual) const;
    OpTraits     get_traits() const
    {
        return {.supports_fp16 = true, .is_convolution = true, .accepts_residual = true};
    }

    bool may_overwrite(std::size_t input) const { return input == residual_input; }
    bool can_pack(std::size_t input, const TensorDesc &constant) const
    {
        return are_convolution_weights(input, constant, groups);
    }
    StrideConstraint get_stride_constraint(std::size_t operand) const
    {
        return get_convolution_constraint(operand, layout);
    }
    double count_flops_per_output(TensorDescs operands) const;
};

/// Convolves each channel with its own filters, [output channels, height, width]. Output channel
/// c * multiplier + m reads input channel c.
struct DepthwiseConvolution
{
    SlidingWindow       window;
    Index               multiplier = 1;
    ActivationLayerInfo activation;
    /// The layout of the input, the weights and the output.
    DataLayout layout = DataLayout::NHWC;

    Result<DataType> infer_types(const TensorDesc &input, const TensorDesc &weights,
                                 const TensorDesc *biases) const;
    Result<Dims>     infer_shapes(const TensorDesc &input, const TensorDesc &weights,
                                  const TensorDesc *biases) const;
    OpTraits         get_traits() const { return {.supports_fp16 = true, .is_convolution = true}; }

    /// With these attributes, only a 1x1 kernel gives an output of the input's shape.
    bool may_overwrite(std::size_t input) const
    {
        return input == 0 && multiplier == 1 && window.x.is_unit() && window.y.is_unit() &&
               window.padding == SlidingWindow::Padding::Explicit;
    }

    StrideConstraint get_stride_constraint(std::size_t operand) const
    {
        return operand == biases_input ? StrideConstraint::Dense : get_layout_constraint(layout);
    }
    double count_flops_per_output(TensorDescs operands) const
    {
        return Convolution().count_flops_per_output(operands);
    }
};
} // namespace arm_compute::ops
