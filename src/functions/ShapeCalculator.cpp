#include "arm_compute/core/utils/misc/ShapeCalculator.h"

#include "arm_compute/runtime/NEON/NEFunctions.h"

#include <deque>

namespace arm_compute::misc::shape_calculator
{
namespace
{
/// A tensor with a shape and no memory. Its type does not affect the output's shape.
struct ShapeOnlyTensor : Tensor
{
    ShapeOnlyTensor(const TensorShape &shape, DataLayout layout = DataLayout::NCHW,
                    DataType type = DataType::F32)
    {
        allocator()->init(TensorInfo(shape, 1, type, layout));
    }

    ShapeOnlyTensor(const ITensorInfo &like) : ShapeOnlyTensor(like.tensor_shape(), like.data_layout()) {}
};

/// `configure(output)` sets up a function.
template <typename Configure>
TensorShape infer_shape_with(const Configure &configure)
{
    Tensor output;
    configure(&output);
    return output.info()->tensor_shape();
}

/// For a function that takes its input, its output and then its attributes.
template <typename Layer, typename... Attributes>
TensorShape infer_layer_shape(ShapeOnlyTensor input, const Attributes &...attributes)
{
    return infer_shape_with([&](Tensor *output) { Layer().configure(&input, output, attributes...); });
}
} // namespace

TensorShape compute_deep_convolution_shape(const ITensorInfo &input, const ITensorInfo &weights,
                                           const PadStrideInfo &conv_info)
{
    ShapeOnlyTensor image(input);
    ShapeOnlyTensor filters(weights.tensor_shape(), input.data_layout());
    // Any groups follow from the channels.
    const std::size_t channels =
        get_data_layout_dimension_index(input.data_layout(), DataLayoutDimension::CHANNEL);
    const auto groups = static_cast<unsigned int>(std::max<std::size_t>(
        input.dimension(channels) / std::max<std::size_t>(weights.dimension(channels), 1), 1));
    return infer_shape_with(
        [&](Tensor *output)
        {
            NEConvolutionLayer().configure(&image, &filters, nullptr, output, conv_info, {}, {1, 1}, {},
                                           false, groups);
        });
}

TensorShape compute_depthwise_convolution_shape(const ITensorInfo &input, const ITensorInfo &weights,
                                                const ConvolutionInfo &info)
{
    ShapeOnlyTensor image(input);
    ShapeOnlyTensor filters(weights.tensor_shape(), input.data_layout());
    return infer_shape_with(
        [&](Tensor *output)
        {
            NEDepthwiseConvolutionLayer().configure(&image, &filters, nullptr, output, info.pad_stride_info,
                                                    info.depth_multiplier, {}, info.dilation);
        });
}

TensorShape compute_deconvolution_output_shape(const std::pair<unsigned int, unsigned int> &out_dims,
                                               const ITensorInfo &input, const ITensorInfo &weights)
{
    const auto index = [&](DataLayoutDimension dimension)
    { return get_data_layout_dimension_index(input.data_layout(), dimension); };
    TensorShape shape = input.tensor_shape();
    shape.set(index(DataLayoutDimension::WIDTH), out_dims.first);
    shape.set(index(DataLayoutDimension::HEIGHT), out_dims.second);
    return shape.set(index(DataLayoutDimension::CHANNEL),
                     weights.dimension(index(DataLayoutDimension::BATCHES)));
}

TensorShape compute_pool_shape(const ITensorInfo &input, const PoolingLayerInfo &pool_info)
{
    return infer_layer_shape<NEPoolingLayer>(input, pool_info);
}

TensorShape compute_reduced_shape(const TensorShape &input, unsigned int axis, bool keep_dims)
{
    return infer_layer_shape<NEReductionOperation>(input, axis, ReductionOperation::SUM, keep_dims);
}

TensorShape calculate_reduce_mean_shape(const ITensorInfo *input, const Coordinates &reduction_axis,
                                        bool keep_dims)
{
    ShapeOnlyTensor source(*input);
    return infer_shape_with([&](Tensor *output)
                            { NEReduceMean().configure(&source, reduction_axis, keep_dims, output); });
}

TensorShape compute_permutation_output_shape(const ITensorInfo &input, const PermutationVector &perm)
{
    return infer_layer_shape<NEPermute>(input, perm);
}

TensorShape compute_transposed_shape(const ITensorInfo &input)
{
    return infer_layer_shape<NETranspose>(input);
}

TensorShape compute_flatten_shape(const ITensorInfo *input)
{
    return infer_layer_shape<NEFlattenLayer>(*input);
}

TensorShape compute_padded_shape(const TensorShape &input, const PaddingList &padding)
{
    return infer_layer_shape<NEPadLayer>(input, padding);
}

TensorShape compute_tiled_shape(const TensorShape &input, const Multiples &multiples)
{
    return infer_layer_shape<NETile>(input, multiples);
}

TensorShape compute_slice_shape(const TensorShape &input, const Coordinates &starts, const Coordinates &ends)
{
    return infer_layer_shape<NESlice>(input, starts, ends);
}

TensorShape compute_strided_slice_shape(const ITensorInfo &input, const Coordinates &starts,
                                        const Coordinates &ends, const Coordinates &strides,
                                        std::int32_t begin_mask, std::int32_t end_mask,
                                        std::int32_t shrink_axis_mask)
{
    return infer_layer_shape<NEStridedSlice>(input, starts, ends, strides, begin_mask, end_mask,
                                             shrink_axis_mask);
}

TensorShape compute_gather_shape(const TensorShape &input, const TensorShape &indices, std::uint32_t axis)
{
    ShapeOnlyTensor source(input);
    ShapeOnlyTensor index_tensor(indices, DataLayout::NCHW, DataType::S32);
    return infer_shape_with(
        [&](Tensor *output)
        { NEGather().configure(&source, &index_tensor, output, static_cast<int>(axis)); });
}

TensorShape compute_stack_shape(const ITensorInfo &input, unsigned int axis, unsigned int num_tensors)
{
    ShapeOnlyTensor              source(input);
    const std::vector<ITensor *> sources(num_tensors, &source);
    return infer_shape_with([&](Tensor *output)
                            { NEStackLayer().configure(sources, static_cast<int>(axis), output); });
}

TensorShape compute_depth_to_space_shape(const TensorShape &input, DataLayout data_layout, int block)
{
    return infer_layer_shape<NEDepthToSpaceLayer>({input, data_layout}, block);
}

TensorShape compute_space_to_depth_shape(const ITensorInfo *input, std::int32_t block_shape)
{
    return infer_layer_shape<NESpaceToDepthLayer>(*input, block_shape);
}

TensorShape compute_batch_to_space_shape(DataLayout data_layout, const TensorShape &input, int block_x,
                                         int block_y, const CropInfo &crop_info)
{
    ShapeOnlyTensor source(input, data_layout);
    return infer_shape_with(
        [&](Tensor *output)
        { NEBatchToSpaceLayer().configure(&source, block_x, block_y, output, crop_info); });
}

TensorShape compute_space_to_batch_shape(const ITensorInfo *input, int block_x, int block_y,
                                         const Size2D &padding_left, const Size2D &padding_right)
{
    ShapeOnlyTensor source(*input);
    return infer_shape_with(
        [&](Tensor *output)
        { NESpaceToBatchLayer().configure(&source, block_x, block_y, padding_left, padding_right, output); });
}

TensorShape compute_concatenated_shape(const std::vector<TensorShape> &inputs, std::size_t axis)
{
    const std::deque<ShapeOnlyTensor> tensors(inputs.begin(), inputs.end());
    std::vector<const ITensor *>      sources(tensors.size());
    std::ranges::transform(tensors, sources.begin(), [](const ShapeOnlyTensor &tensor) { return &tensor; });
    return infer_shape_with([&](Tensor *output) { NEConcatenateLayer().configure(sources, output, axis); });
}
} // namespace arm_compute::misc::shape_calculator
