#include "src/core/operators/Convolution.h"

#include "arm_compute/core/utils/DataTypeUtils.h"
#include "src/core/operators/Checks.h"

namespace arm_compute::ops
{
namespace
{
/// The weights' first axis is the output channels, and their last two are the kernel.
Result<Dims> infer_convolution_shape(const SlidingWindow &window, const TensorDesc &input,
                                     const TensorDesc &weights, const TensorDesc *biases)
{
    TIDEPOOL_TRY(check_vectors({{"biases", biases}}, weights.shape[0], "output channels"));
    return window.infer_output_shape(input, weights.shape[0], weights.shape[-2], weights.shape[-1]);
}
} // namespace

Result<DataType> Convolution::infer_types(const TensorDesc &input, const TensorDesc &weights,
                                          const TensorDesc *biases, const TensorDesc *residual) const
{
    return infer_float_type(
        {{"input", &input}, {"weights", &weights}, {"biases", biases}, {"the residual", residual}},
        allows_fp16_weights);
}

Result<Dims> Convolution::infer_shapes(const TensorDesc &input, const TensorDesc &weights,
                                       const TensorDesc *biases, const TensorDesc *residual) const
{
    TIDEPOOL_TRY(check_rank({"the input", &input}, 4, 4));
    TIDEPOOL_TRY(check_rank({"the weights", &weights}, 4, 4));
    const Index channels = input.shape[channel_axis];
    TIDEPOOL_RETURN_ERROR_IF(
        groups < 1 || !is_extent_divisible(channels, groups) ||
            !is_extent_divisible(weights.shape[0], groups),
        "{} groups do not divide both the input's {} channels and the weights' {} output channels", groups,
        channels, weights.shape[0]);
    TIDEPOOL_RETURN_ERROR_IF(!are_extents_compatible(weights.shape[1], divide_extent(channels, groups)),
                             "weights have {} input channels but the input has {}{}", weights.shape[1],
                             channels / groups, groups > 1 ? " in each group" : "");
    TIDEPOOL_ASSIGN_OR_RETURN(const Dims shape, infer_convolution_shape(window, input, weights, biases));
    TIDEPOOL_RETURN_ERROR_IF(residual != nullptr && residual->shape != shape,
                             "the residual differs from the output, which is {}", shape);
    return shape;
}

bool are_convolution_weights(std::size_t input, const TensorDesc &constant, Index groups)
{
    return input == weights_input && is_data_type_float(constant.type) && constant.rank() == 4 &&
           groups > 0 && constant.shape[0] % groups == 0;
}

double Convolution::count_flops_per_output(TensorDescs operands) const
{
    const TensorDesc &weights = operands[weights_input];
    return 2 * static_cast<double>(weights.shape.slice(1, weights.rank()).product());
}

Result<DataType> DepthwiseConvolution::infer_types(const TensorDesc &input, const TensorDesc &weights,
                                                   const TensorDesc *biases) const
{
    return infer_float_type({{"input", &input}, {"weights", &weights}, {"biases", biases}});
}

Result<Dims> DepthwiseConvolution::infer_shapes(const TensorDesc &input, const TensorDesc &weights,
                                                const TensorDesc *biases) const
{
    TIDEPOOL_TRY(check_rank({"the input", &input}, 4, 4));
    TIDEPOOL_TRY(check_rank({"the weights", &weights}, 3, 3));
    const Index channels = input.shape[channel_axis];
    TIDEPOOL_RETURN_ERROR_IF(multiplier < 1 || !is_extent_divisible(weights.shape[0], multiplier),
                             "a depth multiplier of {} does not divide the weights' channels", multiplier);
    TIDEPOOL_RETURN_ERROR_IF(
        !are_extents_compatible(weights.shape[0], multiply_extent(channels, multiplier)),
        "weights have {} channels but the input's {} with a depth multiplier of {} need {}", weights.shape[0],
        channels, multiplier, channels * multiplier);
    return infer_convolution_shape(window, input, weights, biases);
}
} // namespace arm_compute::ops
