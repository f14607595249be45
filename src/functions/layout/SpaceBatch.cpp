#include "arm_compute/runtime/functions/BatchToSpaceLayer.h"
#include "arm_compute/runtime/functions/SpaceToBatchLayer.h"
#include "src/core/operators/FillOps.h"
#include "src/functions/composite/CompositeBuilder.h"
#include "src/functions/layout/ViewOp.h"

namespace arm_compute::functions
{
namespace
{
Status check_block_shape(Index width, Index height)
{
    return width > 0 && height > 0
               ? Status()
               : make_error("the block is {}x{} but its sides must be positive", width, height);
}

/// Pads `image` with `value`, or crops it if `sign` is -1.
ValueId add_padding(CompositeBuilder &builder, ValueId image, const Padding2D &padding, Index sign,
                    ValueId value)
{
    const auto amount = [&](std::size_t size)
    { return sign * static_cast<Index>(std::min<std::size_t>(size, INT64_MAX)); };
    const std::array<Index, 8> amounts{0, 0, amount(padding.top),    amount(padding.left),
                                       0, 0, amount(padding.bottom), amount(padding.right)};
    if (amounts == decltype(amounts){})
    {
        return image;
    }
    return builder.add_node(ops::Pad(), {image, builder.add_constant(amounts), value, no_value});
}

Result<CompositeOp> build_space_to_batch(Index width, Index height, const Padding2D &padding,
                                         ArgumentInfos arguments)
{
    TIDEPOOL_TRY(check_block_shape(width, height));
    const auto select_view = [=](const TensorDesc &padded) -> Result<StridedView>
    {
        const Dims &shape = padded.shape;
        TIDEPOOL_RETURN_ERROR_IF(shape[width_axis] % width != 0 || shape[height_axis] % height != 0,
                                 "the block, {}x{}, does not divide the padded input, {}x{}", width, height,
                                 shape[width_axis], shape[height_axis]);
        const Index      rows    = shape[height_axis] / height;
        const Index      columns = shape[width_axis] / width;
        const TensorDesc blocks =
            *reshaped(padded, {shape[batch_axis], shape[channel_axis], rows, height, columns, width});
        return StridedView{permuted(blocks, {3, 5, 0, 1, 2, 4}),
                           {height * width * shape[batch_axis], shape[channel_axis], rows, columns}};
    };
    const ArgumentInfo &input      = arguments.front();
    const bool          has_offset = is_data_type_quantized(input.operand.type);
    CompositeBuilder    builder(arguments);
    const ValueId       zero =
        builder.add_element(has_offset ? input.quantization.uniform().offset : 0, input.operand.type);
    builder.add_node(ViewOp{select_view}, {add_padding(builder, builder.read_bits(0), padding, 1, zero)});
    return builder.finish_copying();
}

Result<CompositeOp> build_batch_to_space(Index width, Index height, const CropInfo &crop,
                                         ArgumentInfos arguments)
{
    TIDEPOOL_TRY(check_block_shape(width, height));
    const auto select_view = [=](const TensorDesc &input) -> Result<StridedView>
    {
        const Dims &shape = input.shape;
        TIDEPOOL_RETURN_ERROR_IF(shape[batch_axis] % (width * height) != 0,
                                 "the block, {}x{}, does not divide the input's batch of {}", width, height,
                                 shape[batch_axis]);
        const Index      batch_size = shape[batch_axis] / (width * height);
        const Dims       output_shape{batch_size, shape[channel_axis], shape[height_axis] * height,
                                      shape[width_axis] * width};
        const TensorDesc blocks = *reshaped(
            input, {height, width, batch_size, shape[channel_axis], shape[height_axis], shape[width_axis]});
        return StridedView{permuted(blocks, {2, 3, 4, 0, 5, 1}), output_shape};
    };
    CompositeBuilder builder(arguments);
    add_padding(builder, builder.add_node(ViewOp{select_view}, {builder.read_bits(0)}), crop, -1, no_value);
    return builder.finish_copying();
}

/// Checks that `parameter` has `count` S32 values.
Status check_count(const ArgumentInfo &parameter, Index count)
{
    TIDEPOOL_TRY(ops::check_types({parameter.get_named_operand()}, {DataType::S32}));
    const Index actual_count =
        parameter.values ? parameter.values->size() : parameter.operand.shape.product_or_unknown();
    TIDEPOOL_RETURN_ERROR_IF(!are_extents_compatible(actual_count, count),
                             "there are {} values in {} but there must be {}", actual_count, parameter.name,
                             count);
    return {};
}

/// The composite until a run has read the value inputs. It checks what must hold whatever their values are.
Result<CompositeOp> build_placeholder(bool is_space_to_batch, ArgumentInfos arguments)
{
    TIDEPOOL_RETURN_ERROR_IF(arguments.back().operand.rank() == 0,
                             "with a tensor for the block, the output needs a shape that was not inferred; "
                             "init() its allocator first");
    const Dims &spatial_shape  = (is_space_to_batch ? arguments.front() : arguments.back()).operand.shape;
    const Dims &blocks         = (is_space_to_batch ? arguments.back() : arguments.front()).operand.shape;
    const bool  has_valid_size = is_space_to_batch ? blocks.product() >= spatial_shape.product()
                                                   : blocks.product() == spatial_shape.product();
    TIDEPOOL_RETURN_ERROR_IF(spatial_shape.is_known() && blocks.is_known() &&
                                 (blocks[channel_axis] != spatial_shape[channel_axis] ||
                                  blocks[batch_axis] % spatial_shape[batch_axis] != 0 || !has_valid_size),
                             "no block can give the output its shape");
    CompositeBuilder builder(arguments);
    const ValueId    zero = builder.add_element({}, arguments.front().operand.type);
    if (is_space_to_batch)
    {
        // This node makes OpenCL build the padding program at configure().
        constexpr std::array<Index, 8> amounts{};
        builder.add_node(ops::Pad(), {builder.read_bits(0), builder.add_constant(amounts), zero, no_value});
    }
    builder.add_node(BroadcastScalar(), {zero});
    return builder.finish_copying();
}

Result<CompositeOp> build_space_to_batch_from_inputs(ArgumentInfos arguments)
{
    TIDEPOOL_TRY(check_count(arguments[1], 2));
    TIDEPOOL_TRY(check_count(arguments[2], 4));
    if (!arguments[1].values || !arguments[2].values)
    {
        return build_placeholder(true, arguments);
    }
    const Dims &block   = *arguments[1].values;
    const Dims &padding = *arguments[2].values;
    TIDEPOOL_RETURN_ERROR_IF(std::ranges::min(padding) < 0, "paddings holds {}, but none may be negative",
                             std::ranges::min(padding));
    return build_space_to_batch(block[0], block[1], Padding2D(padding[0], padding[1], padding[2], padding[3]),
                                arguments);
}

Result<CompositeOp> build_batch_to_space_from_inputs(ArgumentInfos arguments)
{
    TIDEPOOL_TRY(check_count(arguments[1], 2));
    const std::optional<Dims> &block = arguments[1].values;
    return block ? build_batch_to_space((*block)[0], (*block)[1], {}, arguments)
                 : build_placeholder(false, arguments);
}

Call<CompositeOp> make_space_batch_call(const char *name, Argument input,
                                        std::vector<TensorParameter> parameters, Argument output,
                                        std::function<Result<CompositeOp>(ArgumentInfos)> build)
{
    const AxisMapping mapping = image(input.layout());
    parameters.insert(parameters.begin(), make_input("input", input, mapping));
    parameters.push_back(make_output("output", output, mapping));
    return make_composite_call(name, std::move(parameters), std::move(build));
}

Call<CompositeOp> make_space_to_batch_call(Argument input, Index width, Index height, const Size2D &before,
                                           const Size2D &after, Argument output)
{
    const Padding2D padding(before.width, after.width, before.height, after.height);
    return make_space_batch_call("SpaceToBatchLayer", input, {}, output,
                                 std::bind_front(build_space_to_batch, width, height, padding));
}

Call<CompositeOp> make_space_to_batch_call(Argument input, Argument block_shape, Argument paddings,
                                           Argument output)
{
    return make_space_batch_call("SpaceToBatchLayer", input,
                                 {make_value_input("block_shape", block_shape, vector()),
                                  make_value_input("paddings", paddings, first_dimensions(2))},
                                 output, build_space_to_batch_from_inputs);
}

Call<CompositeOp> make_batch_to_space_call(Argument input, Index width, Index height, Argument output,
                                           const CropInfo &crop)
{
    return make_space_batch_call("BatchToSpaceLayer", input, {}, output,
                                 std::bind_front(build_batch_to_space, width, height, crop));
}

Call<CompositeOp> make_batch_to_space_call(Argument input, Argument block_shape, Argument output)
{
    return make_space_batch_call("BatchToSpaceLayer", input,
                                 {make_value_input("block_shape", block_shape, vector())}, output,
                                 build_batch_to_space_from_inputs);
}
} // namespace

template <typename Backend>
void SpaceToBatchLayer<Backend>::configure(const Tensor *input, int block_shape_x, int block_shape_y,
                                           const Size2D &padding_left, const Size2D &padding_right,
                                           Tensor *output)
{
    configure_call<Backend>(
        make_space_to_batch_call(input, block_shape_x, block_shape_y, padding_left, padding_right, output));
}

template <typename Backend>
Status SpaceToBatchLayer<Backend>::validate(const ITensorInfo *input, int block_shape_x, int block_shape_y,
                                            const Size2D &padding_left, const Size2D &padding_right,
                                            const ITensorInfo *output)
{
    return validate_call<Backend>(
        make_space_to_batch_call(input, block_shape_x, block_shape_y, padding_left, padding_right, output));
}

template <typename Backend>
void SpaceToBatchLayer<Backend>::configure(const Tensor *input, const Tensor *block_shape,
                                           const Tensor *paddings, Tensor *output)
{
    configure_call<Backend>(make_space_to_batch_call(input, block_shape, paddings, output));
}

template <typename Backend>
Status SpaceToBatchLayer<Backend>::validate(const ITensorInfo *input, const ITensorInfo *block_shape,
                                            const ITensorInfo *paddings, const ITensorInfo *output)
{
    return validate_call<Backend>(make_space_to_batch_call(input, block_shape, paddings, output));
}

TIDEPOOL_INSTANTIATE_FUNCTION(SpaceToBatchLayer);

template <typename Backend>
void BatchToSpaceLayer<Backend>::configure(const Tensor *input, std::int32_t block_shape_x,
                                           std::int32_t block_shape_y, Tensor *output,
                                           const CropInfo &crop_info)
{
    configure_call<Backend>(make_batch_to_space_call(input, block_shape_x, block_shape_y, output, crop_info));
}

template <typename Backend>
Status BatchToSpaceLayer<Backend>::validate(const ITensorInfo *input, std::int32_t block_shape_x,
                                            std::int32_t block_shape_y, const ITensorInfo *output,
                                            const CropInfo &crop_info)
{
    return validate_call<Backend>(
        make_batch_to_space_call(input, block_shape_x, block_shape_y, output, crop_info));
}

template <typename Backend>
void BatchToSpaceLayer<Backend>::configure(const Tensor *input, const Tensor *block_shape, Tensor *output)
{
    configure_call<Backend>(make_batch_to_space_call(input, block_shape, output));
}

template <typename Backend>
Status BatchToSpaceLayer<Backend>::validate(const ITensorInfo *input, const ITensorInfo *block_shape,
                                            const ITensorInfo *output)
{
    return validate_call<Backend>(make_batch_to_space_call(input, block_shape, output));
}

TIDEPOOL_INSTANTIATE_FUNCTION(BatchToSpaceLayer);
} // namespace arm_compute::functions
