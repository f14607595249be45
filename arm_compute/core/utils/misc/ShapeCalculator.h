// Output shape inference. Each function returns the shape that the corresponding configure() infers, and
// throws for the same invalid arguments.
#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/core/ITensor.h"
#include "arm_compute/core/Types.h"
#include "arm_compute/core/Utils.h"
#include "arm_compute/function_info/ConvolutionInfo.h"

#include <vector>

namespace arm_compute::misc::shape_calculator
{
TIDEPOOL_EXPORT TensorShape compute_deep_convolution_shape(const ITensorInfo   &input,
                                                           const ITensorInfo   &weights,
                                                           const PadStrideInfo &conv_info);
TIDEPOOL_EXPORT TensorShape compute_depthwise_convolution_shape(const ITensorInfo     &input,
                                                                const ITensorInfo     &weights,
                                                                const ConvolutionInfo &info);
/// `out_dims` is the width and height from deconvolution_output_dimensions().
TIDEPOOL_EXPORT TensorShape
compute_deconvolution_output_shape(const std::pair<unsigned int, unsigned int> &out_dims,
                                   const ITensorInfo &input, const ITensorInfo &weights);
TIDEPOOL_EXPORT TensorShape compute_pool_shape(const ITensorInfo &input, const PoolingLayerInfo &pool_info);

TIDEPOOL_EXPORT TensorShape compute_reduced_shape(const TensorShape &input, unsigned int axis,
                                                  bool keep_dims = true);
TIDEPOOL_EXPORT TensorShape calculate_reduce_mean_shape(const ITensorInfo *input,
                                                        const Coordinates &reduction_axis, bool keep_dims);

TIDEPOOL_EXPORT TensorShape compute_permutation_output_shape(const ITensorInfo       &input,
                                                             const PermutationVector &perm);
TIDEPOOL_EXPORT TensorShape compute_transposed_shape(const ITensorInfo &input);
TIDEPOOL_EXPORT TensorShape compute_flatten_shape(const ITensorInfo *input);
TIDEPOOL_EXPORT TensorShape compute_padded_shape(const TensorShape &input, const PaddingList &padding);
TIDEPOOL_EXPORT TensorShape compute_tiled_shape(const TensorShape &input, const Multiples &multiples);
TIDEPOOL_EXPORT TensorShape compute_slice_shape(const TensorShape &input, const Coordinates &starts,
                                                const Coordinates &ends);
TIDEPOOL_EXPORT TensorShape compute_strided_slice_shape(const ITensorInfo &input, const Coordinates &starts,
                                                        const Coordinates &ends, const Coordinates &strides,
                                                        std::int32_t begin_mask, std::int32_t end_mask,
                                                        std::int32_t shrink_axis_mask);
TIDEPOOL_EXPORT TensorShape compute_gather_shape(const TensorShape &input, const TensorShape &indices,
                                                 std::uint32_t axis);
TIDEPOOL_EXPORT TensorShape compute_stack_shape(const ITensorInfo &input, unsigned int axis,
                                                unsigned int num_tensors);

TIDEPOOL_EXPORT TensorShape compute_depth_to_space_shape(const TensorShape &input, DataLayout data_layout,
                                                         int block);
TIDEPOOL_EXPORT TensorShape compute_space_to_depth_shape(const ITensorInfo *input, std::int32_t block_shape);
TIDEPOOL_EXPORT TensorShape compute_batch_to_space_shape(DataLayout data_layout, const TensorShape &input,
                                                         int block_x, int block_y,
                                                         const CropInfo &crop_info = {});
TIDEPOOL_EXPORT TensorShape compute_space_to_batch_shape(const ITensorInfo *input, int block_x, int block_y,
                                                         const Size2D &padding_left,
                                                         const Size2D &padding_right);

TIDEPOOL_EXPORT TensorShape compute_concatenated_shape(const std::vector<TensorShape> &inputs,
                                                       std::size_t                     axis);

/// `Input` is a tensor, tensor info or TensorShape type.
template <typename Input>
TensorShape calculate_concatenate_shape(const std::vector<Input *> &inputs, std::size_t axis)
{
    std::vector<TensorShape> shapes;
    for (const Input *input : inputs)
    {
        if constexpr (std::is_base_of_v<ITensor, Input>)
        {
            shapes.push_back(input->info()->tensor_shape());
        }
        else if constexpr (std::is_base_of_v<ITensorInfo, Input>)
        {
            shapes.push_back(input->tensor_shape());
        }
        else
        {
            shapes.push_back(*input);
        }
    }
    return compute_concatenated_shape(shapes, axis);
}
} // namespace arm_compute::misc::shape_calculator
