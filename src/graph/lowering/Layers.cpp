// Convolutions, pooling, products and resizing.
#include "src/core/operators/Deconvolution.h"
#include "src/core/operators/Layout.h"
#include "src/core/operators/MatMul.h"
#include "src/core/operators/Pooling.h"
#include "src/core/operators/Requantize.h"
#include "src/core/operators/Resize.h"
#include "src/graph/lowering/OperatorTable.h"
#include "src/graph/lowering/WindowReader.h"

namespace arm_compute::graph::lowering
{
namespace
{
void lower_conv(NodeReader &node)
{
    const WindowReader reader(node, {node.input(0), node.input(1)});
    reader.write(reader.read_convolution(), {node.input(0), node.input(1), node.optional_input(2)}, 2);
}

void lower_conv_transpose(NodeReader &node)
{
    const WindowReader reader(node, {node.input(0), node.input(1)});
    ops::Deconvolution attributes;
    attributes.window         = reader.read_window();
    attributes.groups         = node.read_integer("group", 1);
    attributes.layout         = DataLayout::NCHW;
    attributes.output_padding = reader.read_pair("output_padding", 0, 0);
    attributes.size =
        node.read_list("output_shape").empty() ? Dims() : reader.read_pair("output_shape", 0, 1);
    reader.write(attributes, {node.input(0), node.input(1), node.optional_input(2)}, 2);
}

void lower_gemm(NodeReader &node)
{
    const auto [a, b]   = add_gemm_operands(node, node.input(0), node.input(1));
    const ValueId     c = node.optional_input(2);
    const ops::MatMul matmul{node.read_float("alpha", 1), node.read_float("beta", 1), {}};
    node.write(matmul, {a, b, matmul.beta != 0 ? c : no_value});
}

void lower_pool(NodeReader &node, PoolingType type)
{
    const WindowReader reader(node, {node.input(0)});
    const ops::Pooling pooling = reader.read_pooling(type);

    // ONNX's MaxPool also accepts 8-bit integers.
    const ops::QuantParams unit_scale{node.ir().values[node.input(0)].type};
    const bool             is_int8_max =
        type == PoolingType::MAX && (unit_scale.type == DataType::U8 || unit_scale.type == DataType::S8);
    reader.write(is_int8_max ? Operation(ops::make_quantized_op(pooling, unit_scale, unit_scale)) : pooling,
                 {node.input(0)}, 1);
}

void lower_resize(NodeReader &node)
{
    using Filter      = ops::Interpolate::Filter;
    using Mapping     = ops::Interpolate::Mapping;
    using Rounding    = ops::Interpolate::Rounding;
    using AspectRatio = ops::Interpolate::AspectRatio;
    ops::Interpolate attributes;
    attributes.filter = node.read_choice<Filter>(
        "mode", {{"nearest", Filter::Nearest}, {"linear", Filter::Linear}, {"cubic", Filter::Cubic}});
    attributes.mapping = node.read_choice<Mapping>("coordinate_transformation_mode",
                                                   {{"half_pixel", Mapping::HalfPixel},
                                                    {"half_pixel_symmetric", Mapping::HalfPixelSymmetric},
                                                    {"pytorch_half_pixel", Mapping::PytorchHalfPixel},
                                                    {"align_corners", Mapping::AlignCorners},
                                                    {"asymmetric", Mapping::Asymmetric},
                                                    {"tf_half_pixel_for_nn", Mapping::HalfPixelForNearest},
                                                    {"tf_crop_and_resize", Mapping::CropAndResize}});
    attributes.rounding =
        node.read_choice<Rounding>("nearest_mode", {{"round_prefer_floor", Rounding::HalfDown},
                                                    {"round_prefer_ceil", Rounding::HalfUp},
                                                    {"floor", Rounding::Down},
                                                    {"ceil", Rounding::Up}});
    attributes.aspect_ratio =
        node.read_choice<AspectRatio>("keep_aspect_ratio_policy", {{"stretch", AspectRatio::Stretch},
                                                                   {"not_larger", AspectRatio::NotLarger},
                                                                   {"not_smaller", AspectRatio::NotSmaller}});
    attributes.cubic_coefficient = node.read_float("cubic_coeff_a", attributes.cubic_coefficient);
    attributes.extrapolation     = node.read_float("extrapolation_value", 0);
    attributes.antialiases       = node.read_flag("antialias", false);
    attributes.excludes_outside  = node.read_flag("exclude_outside", false);
    attributes.axes              = node.read_list("axes");
    node.write(attributes,
               {node.input(0), node.optional_input(1), node.optional_input(2), node.optional_input(3)});
}

constexpr auto layer_entries = std::to_array<OperatorEntry>({
    {"AveragePool", 1, bind_arguments<lower_pool, PoolingType::AVG>, "1-D and 2-D"},
    {"Conv", 1, lower_conv, "1-D and 2-D"},
    {"ConvTranspose", 1, lower_conv_transpose, "1-D and 2-D"},
    {"Gemm", 7, lower_gemm, "Floats"},
    {"MatMul", 1, lower_direct<ops::MatMul, 2>, "Floats"},
    {"MaxPool", 1, bind_arguments<lower_pool, PoolingType::MAX>, "1-D and 2-D, with no indices"},
    {"Resize", 11, lower_resize, "At most two axes change"},
});
} // namespace

std::array<ValueId, 2> add_gemm_operands(NodeReader &node, ValueId a, ValueId b)
{
    // Either way the permutation checks that b is a matrix, and moves nothing.
    return {node.read_flag("transA", false) ? node.add(ops::TransposeMatrices(), {a}) : a,
            node.add(ops::Permute{node.read_flag("transB", false) ? Dims{1, 0} : Dims{0, 1}}, {b})};
}

constinit const std::span<const OperatorEntry> layer_operators = layer_entries;
} // namespace arm_compute::graph::lowering
