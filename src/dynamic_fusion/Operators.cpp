// Converts each operator's arguments into one of the library's schemas.
#include "arm_compute/dynamic_fusion.h"
#include "src/core/operators/FusedGroup.h"
#include "src/core/operators/Layout.h"
#include "src/core/operators/Normalization.h"
#include "src/core/operators/Reshaping.h"
#include "src/dynamic_fusion/Sketch.h"

namespace arm_compute::experimental::dynamic_fusion
{
namespace
{
using Info = const ITensorInfo *;
using Kind = OpDescriptor::Kind;

/// That of a null input is not used.
DataLayout get_layout(Info info)
{
    return info != nullptr ? info->data_layout() : DataLayout::NHWC;
}

/// Saturates, so that the schema still rejects a value past the limit.
Index to_index(std::size_t value)
{
    return static_cast<Index>(std::min<std::size_t>(value, INT64_MAX));
}

ops::SlidingWindow make_window(const Padding2D &pad, const Size2D &stride, const Size2D &dilation)
{
    ops::SlidingWindow window;
    window.y = {to_index(stride.y()), to_index(dilation.y()), to_index(pad.top), to_index(pad.bottom)};
    window.x = {to_index(stride.x()), to_index(dilation.x()), to_index(pad.left), to_index(pad.right)};
    return window;
}

OpDescriptor make_image_descriptor(const char *name, const arm_compute::Operation &operation, Info src,
                                   const std::vector<OpDescriptor::Input> &others = {})
{
    const AxisMapping mapping = axis_mappings::image(get_layout(src));
    OpDescriptor      descriptor{name, Kind::Other, operation, {{"src", src, mapping}}, mapping};
    descriptor.inputs.insert(descriptor.inputs.end(), others.begin(), others.end());
    return descriptor;
}

OpDescriptor make_arithmetic_descriptor(const char *name, ops::Arithmetic::Operation operation, Info lhs,
                                        Info rhs)
{
    return {name, Kind::Elementwise, ops::Arithmetic{operation}, {{"lhs", lhs}, {"rhs", rhs}}};
}

OpDescriptor make_activation_descriptor(const char *name, const ActivationLayerInfo &function, Info src)
{
    return {name, Kind::Elementwise, ops::Activation{function}, {{"src", src}}};
}

struct ReshapeToConstant
{
    Dims shape;

    Result<StridedView> select(const TensorDesc &input) const
    {
        const TensorDesc output{input.type, shape};
        return ops::Reshape().select(input, &output);
    }
};

OpDescriptor make_descriptor(GpuConv2d /*operator*/, Info src, Info weights, Info bias,
                             const Conv2dAttributes &attributes)
{
    const ops::Convolution convolution{
        make_window(attributes.pad(), attributes.stride(), attributes.dilation()), 1, {}, get_layout(src)};
    return make_image_descriptor("GpuConv2d", convolution, src,
                                 {{"weights", weights, axis_mappings::image(get_layout(src))},
                                  {"bias", bias, axis_mappings::vector(), true}});
}

OpDescriptor make_descriptor(GpuDepthwiseConv2d /*operator*/, Info src, Info weights, Info bias,
                             const DepthwiseConv2dAttributes &attributes)
{
    ops::DepthwiseConvolution convolution{
        make_window(attributes.pad(), attributes.stride(), attributes.dilation()),
        attributes.depth_multiplier(),
        {},
        get_layout(src)};
    convolution.window.rounds_up = attributes.dimension_rounding_type() == DimensionRoundingType::CEIL;
    return make_image_descriptor("GpuDepthwiseConv2d", convolution, src,
                                 {{"weights", weights, axis_mappings::depthwise_weights(get_layout(src))},
                                  {"bias", bias, axis_mappings::vector(), true}});
}

OpDescriptor make_descriptor(GpuPool2d /*operator*/, Info src, const Pool2dAttributes &attributes,
                             const GpuPool2dSettings &settings)
{
    using Limits = std::numeric_limits<float>;
    ops::Pooling pooling;
    pooling.type   = attributes.pool_type();
    pooling.kernel = {to_index(attributes.pool_size().height), to_index(attributes.pool_size().width)};
    pooling.window = make_window(attributes.pad(), attributes.stride(), Size2D(1, 1));
    pooling.counts_padding   = !attributes.exclude_padding();
    pooling.empty_window_max = settings.use_inf_as_limit() ? -Limits::infinity() : Limits::lowest();
    pooling.layout           = get_layout(src);
    return make_image_descriptor("GpuPool2d", pooling, src);
}

OpDescriptor make_descriptor(GpuResize /*operator*/, Info src, const ResizeAttributes &attributes)
{
    const ops::Resize resize{attributes.interpolation_policy(),
                             attributes.sampling_policy(),
                             attributes.align_corners(),
                             std::nullopt,
                             get_layout(src),
                             {attributes.output_height(), attributes.output_width()}};
    return make_image_descriptor("GpuResize", resize, src);
}

OpDescriptor make_descriptor(GpuMatMul /*operator*/, Info lhs, Info rhs, const MatMulAttributes &attributes,
                             const GpuMatMulSettings & /*settings*/)
{
    return {"GpuMatMul",
            Kind::Other,
            ops::MatMul(),
            {{"lhs", lhs, axis_mappings::matrices(attributes.adj_lhs())},
             {"rhs", rhs, axis_mappings::matrices(attributes.adj_rhs())}}};
}

OpDescriptor make_descriptor(GpuSoftmax /*operator*/, Info src, const SoftmaxAttributes &attributes)
{
    const int    axis = src != nullptr ? axis_mappings::get_axis(attributes.axis(), *src) : 0;
    OpDescriptor descriptor{"GpuSoftmax",
                            Kind::Other,
                            ops::Softmax{axis, attributes.beta(), attributes.is_log_softmax()},
                            {{"src", src}}};
    if (src != nullptr && src->is_dynamic() && src->num_dimensions() == 0 && attributes.axis() < 0)
    {
        descriptor.options = make_error(
            "the axis is {}, but src has no shape whose rank it could count back from", attributes.axis());
    }
    return descriptor;
}

OpDescriptor make_descriptor(GpuAdd /*operator*/, Info lhs, Info rhs)
{
    return make_arithmetic_descriptor("GpuAdd", ops::Arithmetic::Operation::Add, lhs, rhs);
}

OpDescriptor make_descriptor(GpuSub /*operator*/, Info lhs, Info rhs)
{
    return make_arithmetic_descriptor("GpuSub", ops::Arithmetic::Operation::Subtract, lhs, rhs);
}

OpDescriptor make_descriptor(GpuMul /*operator*/, Info lhs, Info rhs)
{
    return make_arithmetic_descriptor("GpuMul", ops::Arithmetic::Operation::Multiply, lhs, rhs);
}

OpDescriptor make_descriptor(GpuCast /*operator*/, Info src, const CastAttributes &attributes)
{
    const ops::Cast cast{attributes.data_type(), attributes.convert_policy() == ConvertPolicy::SATURATE};
    return {"GpuCast", Kind::Elementwise, cast, {{"src", src}}};
}

OpDescriptor make_descriptor(GpuClamp /*operator*/, Info src, const ClampAttributes &attributes)
{
    OpDescriptor descriptor = make_activation_descriptor(
        "GpuClamp", {ActivationFunction::LU_BOUNDED_RELU, attributes.max_val(), attributes.min_val()}, src);
    if (!(attributes.min_val() <= attributes.max_val()))
    {
        descriptor.options = make_error("min_val is {} but must be at most max_val, which is {}",
                                        attributes.min_val(), attributes.max_val());
    }
    return descriptor;
}

OpDescriptor make_descriptor(GpuSigmoid /*operator*/, Info src)
{
    return make_activation_descriptor("GpuSigmoid", ActivationFunction::LOGISTIC, src);
}

OpDescriptor make_descriptor(GpuTanh /*operator*/, Info src)
{
    return make_activation_descriptor("GpuTanh", {ActivationFunction::TANH, 1, 1}, src);
}

OpDescriptor make_descriptor(GpuReshape /*operator*/, Info src, const ReshapeAttributes &attributes)
{
    const Result<TensorDesc> requested =
        to_tensor_desc(axis_mappings::any_shape(), TensorInfo(attributes.shape(), 1, DataType::U8), true);
    OpDescriptor descriptor{
        "GpuReshape", Kind::Other, ReshapeToConstant{requested.value_or(TensorDesc()).shape}, {{"src", src}}};
    if (!requested)
    {
        descriptor.options =
            make_error("the stated shape {} is empty or too large", to_string(attributes.shape()));
    }
    return descriptor;
}

OpDescriptor make_descriptor(GpuOutput /*operator*/, Info src)
{
    return {"GpuOutput", Kind::Store, ops::Identity(), {{"src", src}}};
}
} // namespace

#define TIDEPOOL_GPU_OPERATOR_FUNCTION(Returned)                          \
    template <typename Operator, typename... Inputs, typename... Options> \
    Returned GpuOperator<Operator, void(Inputs...), Options...>

TIDEPOOL_GPU_OPERATOR_FUNCTION(ITensorInfo *)::create_op(GpuWorkloadSketch &sketch, Inputs... inputs,
                                                         const Options &...options)
{
    return sketch.implementation().add_unnamed(make_descriptor(Operator(), inputs..., options...),
                                               sketch.create_tensor_info());
}

TIDEPOOL_GPU_OPERATOR_FUNCTION(void)::create_op(GpuWorkloadSketch &sketch, Inputs... inputs, ITensorInfo *dst,
                                                const Options &...options)
{
    sketch.implementation().add(make_descriptor(Operator(), inputs..., options...), dst);
}

TIDEPOOL_GPU_OPERATOR_FUNCTION(Status)::validate_op(const GpuWorkloadSketch &sketch, Inputs... inputs,
                                                    const Options &...options)
{
    return get_status(
        sketch.implementation().check(make_descriptor(Operator(), inputs..., options...), std::nullopt));
}

TIDEPOOL_GPU_OPERATOR_FUNCTION(Status)::validate_op(const GpuWorkloadSketch &sketch, Inputs... inputs,
                                                    const ITensorInfo       *dst, const Options &...options)
{
    return get_status(sketch.implementation().check(make_descriptor(Operator(), inputs..., options...), dst));
}

TIDEPOOL_GPU_OPERATOR_FUNCTION(Status)::is_supported_op(const GpuWorkloadContext & /*context*/,
                                                        Inputs... inputs, const Options &...options)
{
    return get_status(describe_result(make_descriptor(Operator(), inputs..., options...), std::nullopt));
}

TIDEPOOL_GPU_OPERATOR_FUNCTION(Status)::is_supported_op(const GpuWorkloadContext & /*context*/,
                                                        Inputs... inputs, const ITensorInfo *dst,
                                                        const Options &...options)
{
    return get_status(describe_result(make_descriptor(Operator(), inputs..., options...), dst));
}

template class GpuOperator<GpuConv2d, WeightedInputs, Conv2dAttributes>;
template class GpuOperator<GpuDepthwiseConv2d, WeightedInputs, DepthwiseConv2dAttributes>;
template class GpuOperator<GpuPool2d, UnaryInputs, Pool2dAttributes, GpuPool2dSettings>;
template class GpuOperator<GpuResize, UnaryInputs, ResizeAttributes>;
template class GpuOperator<GpuMatMul, BinaryInputs, MatMulAttributes, GpuMatMulSettings>;
template class GpuOperator<GpuSoftmax, UnaryInputs, SoftmaxAttributes>;
template class GpuOperator<GpuAdd, BinaryInputs>;
template class GpuOperator<GpuSub, BinaryInputs>;
template class GpuOperator<GpuMul, BinaryInputs>;
template class GpuOperator<GpuCast, UnaryInputs, CastAttributes>;
template class GpuOperator<GpuClamp, UnaryInputs, ClampAttributes>;
template class GpuOperator<GpuSigmoid, UnaryInputs>;
template class GpuOperator<GpuTanh, UnaryInputs>;
template class GpuOperator<GpuReshape, UnaryInputs, ReshapeAttributes>;

void GpuOutput::create_op(GpuWorkloadSketch &sketch, const ITensorInfo *src, ITensorInfo *dst)
{
    GpuOperator<GpuOutput, UnaryInputs>::create_op(sketch, src, dst);
}

Status GpuOutput::validate_op(const GpuWorkloadSketch &sketch, const ITensorInfo *src, const ITensorInfo *dst)
{
    return GpuOperator<GpuOutput, UnaryInputs>::validate_op(sketch, src, dst);
}

Status GpuOutput::is_supported_op(const GpuWorkloadContext &context, const ITensorInfo *src,
                                  const ITensorInfo *dst)
{
    return GpuOperator<GpuOutput, UnaryInputs>::is_supported_op(context, src, dst);
}
} // namespace arm_compute::experimental::dynamic_fusion
