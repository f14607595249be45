#pragma once

#include "src/core/operators/Convolution.h"

#include <numeric>

namespace arm_compute::ops
{
/// The transpose of a convolution, with weights [input channels, output channels of a group, height, width].
/// The window is that of the convolution, so its padding is cropped from the output. Where it pads to the
/// same size, the output is `stride` times the input.
struct Deconvolution
{
    SlidingWindow       window;
    Index               groups = 1;
    ActivationLayerInfo activation;
    /// The layout of the input and the output.
    DataLayout layout = DataLayout::NHWC;
    /// Rows and columns that are added after the output's last.
    Dims output_padding{0, 0};
    /// If not empty, the output's height and width, from which the padding follows as in ONNX.
    Dims size;
    /// Whether F16 weights may accompany F32 operands. Only the CPU implements this.
    bool allows_fp16_weights = false;

    /// The range of the full, unpadded result that the output holds along one axis. It may extend past the
    /// end.
    struct Crop
    {
        Index first  = 0;
        Index extent = 0;
    };
    Result<Crop> compute_crop(ImageAxis axis, const TensorDesc &input, const TensorDesc &weights) const;

    Result<DataType> infer_types(const TensorDesc &input, const TensorDesc &weights,
                                 const TensorDesc *biases) const;
    Result<Dims>     infer_shapes(const TensorDesc &input, const TensorDesc &weights,
                                  const TensorDesc *biases) const;
    OpTraits         get_traits() const { return {.supports_fp16 = true, .is_convolution = true}; }
    bool             can_pack(std::size_t input, const TensorDesc &constant) const;
    StrideConstraint get_stride_constraint(std::size_t operand) const
    {
        return get_convolution_constraint(operand, layout);
    }
    double count_flops_per_output(TensorDescs operands) const;
};

/// The distance between the kernel taps that contribute to one output of a deconvolution.
inline Index get_tap_period(const WindowAxis &axis)
{
    return axis.stride / std::gcd(axis.stride, axis.dilation);
}
} // namespace arm_compute::ops
