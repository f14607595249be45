// FP16 tilings of the image operators that have a window or need whole planes.
#include "src/core/operators/Convolution.h"
#include "src/core/operators/Deconvolution.h"
#include "src/core/operators/Normalization.h"
#include "src/core/operators/Pooling.h"
#include "src/core/operators/Resize.h"
#include "src/cpu/operators/fp16/Fp16Adapter.h"

#include <limits>

namespace arm_compute::cpu
{
namespace
{
/// Enough pixels to amortize converting unpacked weights for each tile.
constexpr Index min_convolved_side = 8;
/// An NHWC tile of whole planes has only one vector of channels.
constexpr Index min_nhwc_channels = 8;

/// Tiles the batch and channel axes of the first operand and of `output`.
Fp16Tiling tile_planes(TensorDescs operands, std::size_t output, DataLayout layout)
{
    Fp16Tiling tiling(operands, output);
    tiling.map_broadcast(0, 2);
    // The stride of an axis of extent 1 does not reveal the layout, and a halo may extend that axis.
    for (const std::size_t image : {std::size_t{0}, output})
    {
        tiling.tiled_operands[image].order = layout == DataLayout::NHWC
                                                 ? Dims{batch_axis, height_axis, width_axis, channel_axis}
                                                 : ops::make_axis_list(4);
    }
    return tiling;
}

Fp16Tiling tile_whole_planes(TensorDescs operands, DataLayout layout)
{
    Fp16Tiling tiling = tile_planes(operands, 1, layout);
    tiling.disable_tiling(height_axis);
    tiling.disable_tiling(width_axis);
    tiling.min_sizes[channel_axis] = layout == DataLayout::NHWC ? min_nhwc_channels : 1;
    return tiling;
}

/// The input's box includes the padding.
void map_window(Fp16Tiling &tiling, const ops::SlidingWindow &window, Index kernel_height, Index kernel_width)
{
    Fp16Tiling::TiledOperand &input    = tiling.tiled_operands.front();
    const ops::SlidingWindow  padded   = window.on(input.operand, kernel_height, kernel_width);
    const auto                map_axis = [&](ImageAxis axis, const ops::WindowAxis &window_axis, Index kernel)
    {
        input.axis_mappings[axis] = {axis, window_axis.stride, window_axis.pad_before,
                                     window_axis.position(0, kernel - 1) + 1 - window_axis.stride};
    };
    map_axis(height_axis, padded.y, kernel_height);
    map_axis(width_axis, padded.x, kernel_width);
}

/// The F32 operator for boxes that include the padding.
template <typename Attributes>
std::unique_ptr<Operator> create_unpadded(Attributes attributes)
{
    const ops::SlidingWindow padded = std::exchange(attributes.window, {});
    attributes.window.y             = {padded.y.stride, padded.y.dilation};
    attributes.window.x             = {padded.x.stride, padded.x.dilation};
    return create(attributes);
}

/// Whether filling the padding with a constant gives the same results.
bool can_fill_padding(const ops::Pooling &pooling)
{
    const ops::SlidingWindow &window = pooling.window;
    const bool                is_padded =
        window.padding != ops::SlidingWindow::Padding::Explicit ||
        window.y.pad_before + window.y.pad_after + window.x.pad_before + window.x.pad_after > 0;
    return pooling.type == PoolingType::MAX || (!window.rounds_up && (pooling.counts_padding || !is_padded));
}
} // namespace

std::unique_ptr<Operator> create_fp16(const ops::Convolution &attributes)
{
    const auto tile = [attributes](TensorDescs operands)
    {
        const Dims &kernel = operands[ops::weights_input].shape;
        Fp16Tiling  tiling = tile_planes(operands, operands.size() - 1, attributes.layout);
        map_window(tiling, attributes.window, kernel[height_axis], kernel[width_axis]);
        tiling.tiled_operands[ops::image_input].axis_mappings[channel_axis] = {};
        tiling.tiled_operands[ops::weights_input].axis_mappings[0]          = {channel_axis};
        tiling.tiled_operands[ops::biases_input].axis_mappings[0]           = {channel_axis};
        tiling.map_broadcast(ops::residual_input);
        tiling.min_sizes = {1, attributes.groups > 1 ? max_extent : Fp16Adapter::min_gemm_columns,
                            min_convolved_side, min_convolved_side};
        return tiling;
    };
    return std::make_unique<Fp16Adapter>(create_unpadded(attributes), Fp16Adapter::Options{tile, true});
}

std::unique_ptr<Operator> create_fp16(const ops::Deconvolution &attributes)
{
    const auto tile = [layout = attributes.layout](TensorDescs operands)
    {
        Fp16Tiling tiling = tile_planes(operands, operands.size() - 1, layout);
        for (const ImageAxis axis : {channel_axis, height_axis, width_axis})
        {
            tiling.disable_tiling(axis);
        }
        return tiling;
    };
    return std::make_unique<Fp16Adapter>(create(attributes),
                                         Fp16Adapter::Options{.tile = tile, .is_gemm = true});
}

std::unique_ptr<Operator> create_fp16(const ops::DepthwiseConvolution &attributes)
{
    const auto tile = [attributes](TensorDescs operands)
    {
        const Dims &kernel = operands[ops::weights_input].shape;
        Fp16Tiling  tiling = tile_planes(operands, operands.size() - 1, attributes.layout);
        map_window(tiling, attributes.window, kernel[-2], kernel[-1]);

        // The grid counts the input's channels.
        const Fp16Tiling::AxisMapping filters{channel_axis, attributes.multiplier};
        tiling.grid[channel_axis] = operands[ops::image_input].shape[channel_axis];
        tiling.tiled_operands[ops::image_input].axis_mappings[channel_axis]    = {channel_axis};
        tiling.tiled_operands[ops::weights_input].axis_mappings[0]             = filters;
        tiling.tiled_operands[ops::biases_input].axis_mappings[0]              = filters;
        tiling.tiled_operands[tiling.first_output].axis_mappings[channel_axis] = filters;
        return tiling;
    };
    return std::make_unique<Fp16Adapter>(create_unpadded(attributes), Fp16Adapter::Options{tile});
}

std::unique_ptr<Operator> create_fp16(const ops::Pooling &attributes)
{
    if (attributes.indices != ops::Pooling::Indices::None)
    {
        return create_fp16_indexed_pooling(attributes);
    }
    if (!attributes.kernel || !can_fill_padding(attributes))
    {
        const auto tile = [attributes](TensorDescs operands)
        { return tile_whole_planes(operands, attributes.layout); };
        return std::make_unique<Fp16Adapter>(create(attributes), Fp16Adapter::Options{tile});
    }
    const auto tile = [attributes](TensorDescs operands)
    {
        Fp16Tiling tiling = tile_planes(operands, 1, attributes.layout);
        map_window(tiling, attributes.window, attributes.kernel->height, attributes.kernel->width);
        return tiling;
    };
    const float fill_value =
        attributes.type == PoolingType::MAX ? -std::numeric_limits<float>::infinity() : 0;
    return std::make_unique<Fp16Adapter>(create_unpadded(attributes),
                                         Fp16Adapter::Options{.tile = tile, .fill_value = fill_value});
}

std::unique_ptr<Operator> create_fp16(const ops::Resize &attributes)
{
    const auto tile = [attributes](TensorDescs operands)
    { return tile_whole_planes(operands, attributes.layout); };
    return std::make_unique<Fp16Adapter>(create(attributes), Fp16Adapter::Options{tile});
}

std::unique_ptr<Operator> create_fp16(const ops::LocalResponseNormalization &attributes)
{
    // The output's box includes the input's halo, whose results are discarded.
    const auto tile = [attributes](TensorDescs operands)
    {
        const NormalizationLayerInfo &info = attributes.info;
        const Dims has_window{0, info.is_cross_map(), info.type() == NormType::IN_MAP_2D, info.is_in_map()};
        Fp16Tiling tiling = tile_planes(operands, 1, attributes.layout);
        for (int axis = 0; axis < has_window.size(); ++axis)
        {
            const Index radius =
                has_window[axis] * std::min<Index>(info.norm_size() / 2, tiling.grid[axis] - 1);
            tiling.tiled_operands[0].axis_mappings[axis] = {axis, 1, radius, radius};
            tiling.tiled_operands[1].axis_mappings[axis] = {axis, 1, radius, radius};
        }
        return tiling;
    };
    return std::make_unique<Fp16Adapter>(create(attributes), Fp16Adapter::Options{tile});
}
} // namespace arm_compute::cpu
