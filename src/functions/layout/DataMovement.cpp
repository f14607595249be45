#include "arm_compute/runtime/functions/ChannelShuffleLayer.h"
#include "arm_compute/runtime/functions/ConvertFullyConnectedWeights.h"
#include "arm_compute/runtime/functions/Copy.h"
#include "arm_compute/runtime/functions/DepthToSpaceLayer.h"
#include "arm_compute/runtime/functions/FlattenLayer.h"
#include "arm_compute/runtime/functions/Permute.h"
#include "arm_compute/runtime/functions/ReshapeLayer.h"
#include "arm_compute/runtime/functions/SpaceToDepthLayer.h"
#include "arm_compute/runtime/functions/Tile.h"
#include "arm_compute/runtime/functions/Transpose.h"
#include "src/core/PartialShapes.h"
#include "src/core/operators/Layout.h"
#include "src/core/operators/Reshaping.h"
#include "src/functions/Call.h"
#include "src/functions/layout/ViewOp.h"

namespace arm_compute::functions
{
namespace
{
Result<StridedView> select_all(const TensorDesc &input)
{
    return ops::Identity().select(input);
}

Result<StridedView> transpose_matrices(const TensorDesc &input)
{
    return ops::TransposeMatrices().select(input);
}

Result<StridedView> flatten_image(const TensorDesc &input)
{
    constexpr int merged = 3;
    Dims          shape  = input.shape.slice(0, input.rank() - merged);
    shape.push_back(input.shape.slice(input.rank() - merged, input.rank()).product());
    return StridedView{input, shape};
}

/// Moves index k of group g along `axis` to index k * groups + g.
StridedView interleave_groups(const TensorDesc &input, int axis, Index groups)
{
    const Index size   = input.shape[axis] / groups;
    TensorDesc  source = input;
    source.shape[axis] = size;
    source.shape.push_back(groups);
    source.strides.push_back(size * input.strides[axis]);
    Dims order = ops::make_axis_list(source.rank());
    std::rotate(order.begin() + axis + 1, order.end() - 1, order.end());
    return {permuted(source, order), input.shape};
}

Call<ViewOp> make_tile_call(Argument input, Argument output, const Multiples &multiples)
{
    Dims repeats = Dims::filled(MAX_DIMS, 1);
    for (std::size_t dimension = 0; dimension < std::min(multiples.size(), MAX_DIMS); ++dimension)
    {
        repeats[get_axis(dimension)] = multiples[dimension];
    }
    const auto select_view = [repeats](const TensorDesc &source)
    { return ops::Tile().select(source, make_list_parameter(repeats)); };
    return make_view_call("Tile", input, output, {select_view},
                          check_dimension_count(multiples.size(), "multiples"));
}

Call<ViewOp> make_channel_shuffle_call(Argument input, Argument output, Index groups)
{
    const auto select_view = [groups](const TensorDesc &source) -> Result<StridedView>
    {
        TIDEPOOL_RETURN_ERROR_IF(groups == 0 || source.shape[channel_axis] % groups != 0,
                                 "{} groups do not divide the input's {} channels", groups,
                                 source.shape[channel_axis]);
        return interleave_groups(source, channel_axis, groups);
    };
    return make_view_call("ChannelShuffleLayer", input, output, {select_view}, {}, image(input.layout()));
}

Call<ViewOp> make_space_to_depth_call(Argument input, Argument output, std::int32_t block)
{
    const auto select_view = [block](const TensorDesc &source)
    { return ops::SpaceToDepth{block}.select(source); };
    return make_view_call("SpaceToDepthLayer", input, output, {select_view}, {}, image(input.layout()));
}

Call<ViewOp> make_weights_conversion_call(Argument input, Argument output, const TensorShape &shape,
                                          DataLayout trained_layout)
{
    // The outer axes of the image in the trained layout are its inner axes in the other.
    const auto groups =
        static_cast<Index>(trained_layout == DataLayout::NCHW ? shape[0] : shape[0] * shape[1]);
    const auto rows        = static_cast<Index>(shape.total_size_lower(3));
    const auto select_view = [groups, rows](const TensorDesc &source) -> Result<StridedView>
    {
        TIDEPOOL_RETURN_ERROR_IF(source.shape[0] != rows && source.shape[0] != unknown_view_extent,
                                 "the input has {} rows but the original image has {} elements",
                                 source.shape[0], rows);
        return interleave_groups(source, 0, groups);
    };
    return make_view_call(
        "ConvertFullyConnectedWeights", input, output, {select_view},
        add_error_context("the trained layout", check_layout(image(trained_layout), trained_layout)),
        first_dimensions(2));
}

Call<ops::Permute> make_permute_call(Argument input, Argument output, const PermutationVector &perm)
{
    ops::Permute attributes;
    for (std::size_t dimension = MAX_DIMS; dimension-- > 0;)
    {
        attributes.order.push_back(get_axis(dimension < perm.num_dimensions() ? perm[dimension] : dimension));
    }
    return {
        "Permute", attributes, {make_input("input", input), make_output("output", output).with_own_layout()}};
}

Call<ops::Reshape> make_reshape_call(Argument input, Argument output)
{
    return {
        "ReshapeLayer", {}, {make_input("input", input), make_output("output", output).with_own_layout()}};
}

Call<ops::DepthToSpace> make_depth_to_space_call(Argument input, Argument output, std::int32_t block_shape)
{
    const AxisMapping mapping = image(input.layout());
    return {"DepthToSpaceLayer",
            {block_shape},
            {make_input("input", input, mapping), make_output("output", output, mapping)}};
}
} // namespace

template <typename Backend>
void Copy<Backend>::configure(const Tensor *input, Tensor *output)
{
    configure_call<Backend>(make_view_call("Copy", input, output, {select_all}));
}

template <typename Backend>
Status Copy<Backend>::validate(const ITensorInfo *input, const ITensorInfo *output)
{
    return validate_call<Backend>(make_view_call("Copy", input, output, {select_all}));
}

TIDEPOOL_INSTANTIATE_FUNCTION(Copy);

template <typename Backend>
void Transpose<Backend>::configure(const Tensor *input, Tensor *output)
{
    configure_call<Backend>(make_view_call("Transpose", input, output, {transpose_matrices}));
}

template <typename Backend>
Status Transpose<Backend>::validate(const ITensorInfo *input, const ITensorInfo *output)
{
    return validate_call<Backend>(make_view_call("Transpose", input, output, {transpose_matrices}));
}

TIDEPOOL_INSTANTIATE_FUNCTION(Transpose);

template <typename Backend>
void FlattenLayer<Backend>::configure(const Tensor *input, Tensor *output)
{
    configure_call<Backend>(make_view_call("FlattenLayer", input, output, {flatten_image}));
}

template <typename Backend>
Status FlattenLayer<Backend>::validate(const ITensorInfo *input, const ITensorInfo *output)
{
    return validate_call<Backend>(make_view_call("FlattenLayer", input, output, {flatten_image}));
}

TIDEPOOL_INSTANTIATE_FUNCTION(FlattenLayer);

template <typename Backend>
void Tile<Backend>::configure(const Tensor *input, Tensor *output, const Multiples &multiples)
{
    configure_call<Backend>(make_tile_call(input, output, multiples));
}

template <typename Backend>
Status Tile<Backend>::validate(const ITensorInfo *input, const ITensorInfo *output,
                               const Multiples &multiples)
{
    return validate_call<Backend>(make_tile_call(input, output, multiples));
}

TIDEPOOL_INSTANTIATE_FUNCTION(Tile);

template <typename Backend>
void ChannelShuffleLayer<Backend>::configure(const Tensor *input, Tensor *output, unsigned int num_groups)
{
    configure_call<Backend>(make_channel_shuffle_call(input, output, num_groups));
}

template <typename Backend>
Status ChannelShuffleLayer<Backend>::validate(const ITensorInfo *input, const ITensorInfo *output,
                                              unsigned int num_groups)
{
    return validate_call<Backend>(make_channel_shuffle_call(input, output, num_groups));
}

TIDEPOOL_INSTANTIATE_FUNCTION(ChannelShuffleLayer);

template <typename Backend>
void SpaceToDepthLayer<Backend>::configure(const Tensor *input, Tensor *output, std::int32_t block_shape)
{
    configure_call<Backend>(make_space_to_depth_call(input, output, block_shape));
}

template <typename Backend>
Status SpaceToDepthLayer<Backend>::validate(const ITensorInfo *input, const ITensorInfo *output,
                                            std::int32_t block_shape)
{
    return validate_call<Backend>(make_space_to_depth_call(input, output, block_shape));
}

TIDEPOOL_INSTANTIATE_FUNCTION(SpaceToDepthLayer);

template <typename Backend>
void ConvertFullyConnectedWeights<Backend>::configure(const Tensor *input, Tensor *output,
                                                      const TensorShape &original_input_shape,
                                                      DataLayout         data_layout)
{
    configure_call<Backend>(make_weights_conversion_call(input, output, original_input_shape, data_layout));
}

template <typename Backend>
Status ConvertFullyConnectedWeights<Backend>::validate(const ITensorInfo *input, const ITensorInfo *output,
                                                       const TensorShape &original_input_shape,
                                                       DataLayout         data_layout)
{
    return validate_call<Backend>(
        make_weights_conversion_call(input, output, original_input_shape, data_layout));
}

TIDEPOOL_INSTANTIATE_FUNCTION(ConvertFullyConnectedWeights);

template <typename Backend>
void Permute<Backend>::configure(const Tensor *input, Tensor *output, const PermutationVector &perm)
{
    configure_call<Backend>(make_permute_call(input, output, perm));
}

template <typename Backend>
Status Permute<Backend>::validate(const ITensorInfo *input, const ITensorInfo *output,
                                  const PermutationVector &perm)
{
    return validate_call<Backend>(make_permute_call(input, output, perm));
}

TIDEPOOL_INSTANTIATE_FUNCTION(Permute);

template <typename Backend>
void ReshapeLayer<Backend>::configure(const Tensor *input, Tensor *output)
{
    configure_call<Backend>(make_reshape_call(input, output));
}

template <typename Backend>
Status ReshapeLayer<Backend>::validate(const ITensorInfo *input, const ITensorInfo *output)
{
    return validate_call<Backend>(make_reshape_call(input, output));
}

TIDEPOOL_INSTANTIATE_FUNCTION(ReshapeLayer);

template <typename Backend>
void DepthToSpaceLayer<Backend>::configure(const Tensor *input, Tensor *output, std::int32_t block_shape)
{
    configure_call<Backend>(make_depth_to_space_call(input, output, block_shape));
}

template <typename Backend>
Status DepthToSpaceLayer<Backend>::validate(const ITensorInfo *input, const ITensorInfo *output,
                                            std::int32_t block_shape)
{
    return validate_call<Backend>(make_depth_to_space_call(input, output, block_shape));
}

TIDEPOOL_INSTANTIATE_FUNCTION(DepthToSpaceLayer);
} // namespace arm_compute::functions
