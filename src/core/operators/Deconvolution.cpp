#include "src/core/operators/Deconvolution.h"

#include "src/core/operators/Checks.h"

namespace arm_compute::ops
{
Result<Deconvolution::Crop> Deconvolution::compute_crop(ImageAxis axis, const TensorDesc &input,
                                                        const TensorDesc &weights) const
{
    const char *const name        = axis == height_axis ? "height" : "width";
    const WindowAxis &window_axis = axis == height_axis ? window.y : window.x;
    const int         spatial     = axis - height_axis;
    TIDEPOOL_TRY(check_range("output padding", name, output_padding[spatial], 0));
    if (input.shape[axis] == unknown_extent || weights.shape[axis] == unknown_extent)
    {
        return Crop{0, unknown_extent};
    }

    const Index full_extent = (input.shape[axis] - 1) * window_axis.stride +
                              (weights.shape[axis] - 1) * window_axis.dilation + 1 + output_padding[spatial];
    const bool  has_explicit_padding = size.empty() && window.padding == SlidingWindow::Padding::Explicit;
    const Index extent = has_explicit_padding ? full_extent - window_axis.pad_before - window_axis.pad_after
                         : size.empty()       ? input.shape[axis] * window_axis.stride
                                              : size[spatial];
    TIDEPOOL_TRY(check_range("output's extent", name, extent, 0));
    if (has_explicit_padding)
    {
        return Crop{window_axis.pad_before, extent};
    }
    // An output that is larger than the full result is extended at its end.
    const Index padding = std::max<Index>(full_extent - extent, 0);
    return Crop{window.padding == SlidingWindow::Padding::SameUpper ? padding / 2 : padding - padding / 2,
                extent};
}

Result<DataType> Deconvolution::infer_types(const TensorDesc &input, const TensorDesc &weights,
                                            const TensorDesc *biases) const
{
    return infer_float_type({{"input", &input}, {"weights", &weights}, {"biases", biases}},
                            allows_fp16_weights);
}

Result<Dims> Deconvolution::infer_shapes(const TensorDesc &input, const TensorDesc &weights,
                                         const TensorDesc *biases) const
{
    TIDEPOOL_TRY(check_rank({"input", &input}, 4, 4));
    TIDEPOOL_TRY(check_rank({"weights", &weights}, 4, 4));
    TIDEPOOL_RETURN_ERROR_IF(
        output_padding.size() != 2 || (!size.empty() && size.size() != 2),
        "the output padding ({}) and any output size ({}) must each have a height and a width",
        output_padding, size);

    const Index channels = input.shape[channel_axis];
    TIDEPOOL_RETURN_ERROR_IF(groups < 1 || groups > std::max<Index>(channels, 1) ||
                                 !is_extent_divisible(channels, groups),
                             "{} groups do not divide the input's {} channels", groups, channels);
    TIDEPOOL_RETURN_ERROR_IF(!are_extents_compatible(weights.shape[0], channels),
                             "weights have {} input channels but the input has {}", weights.shape[0],
                             channels);
    const Index filters = multiply_extent(weights.shape[1], groups);
    TIDEPOOL_TRY(check_vectors({{"biases", biases}}, filters, "output channels"));

    TIDEPOOL_TRY(window.check(weights.shape[height_axis], weights.shape[width_axis]));
    TIDEPOOL_ASSIGN_OR_RETURN(const Crop rows, compute_crop(height_axis, input, weights));
    TIDEPOOL_ASSIGN_OR_RETURN(const Crop columns, compute_crop(width_axis, input, weights));
    return Dims{input.shape[batch_axis], filters, rows.extent, columns.extent};
}

bool Deconvolution::can_pack(std::size_t input, const TensorDesc &constant) const
{
    return are_convolution_weights(input, constant, groups) &&
           window.check(constant.shape[height_axis], constant.shape[width_axis]);
}

double Deconvolution::count_flops_per_output(TensorDescs operands) const
{
    // Each input element is multiplied once by each of its channel's weights.
    const TensorDesc &weights = operands[weights_input];
    return 2 * static_cast<double>(operands[image_input].element_count()) *
           static_cast<double>(weights.shape.slice(1, 4).product()) /
           static_cast<double>(operands.back().element_count());
}
} // namespace arm_compute::ops
