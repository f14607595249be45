// A convolution is an implicit GEMM (im2col) per group, with a row per pixel and a column per filter, in any
// layout. A deconvolution is the same with a reversed window over an input that is dilated by the stride.
#include "src/gpu/cl/operators/gemm/GemmProblem.h"

#include "src/core/operators/Deconvolution.h"
#include "src/gpu/cl/GpuOperator.h"
#include "src/gpu/cl/operators/gemm/GemmDriver.h"

namespace arm_compute::gpu
{
namespace
{
/// Views `image` as [groups, batch, height, width, channels per group].
TensorDesc view_by_group(const TensorDesc &image, Index groups)
{
    if (!image.is_present())
    {
        return image;
    }
    const Index channels = image.shape[channel_axis] / groups;
    return {image.type,
            {groups, image.shape[batch_axis], image.shape[height_axis], image.shape[width_axis], channels},
            {channels * image.strides[channel_axis], image.strides[batch_axis], image.strides[height_axis],
             image.strides[width_axis], image.strides[channel_axis]}};
}

/// The differences between convolution and deconvolution. Axis 0 of the weights is divided among the groups.
template <typename Attributes>
struct ConvolutionTraits;

template <>
struct ConvolutionTraits<ops::Convolution>
{
    static constexpr Index          filter_axis  = 0;
    static constexpr bool           has_residual = true;
    static constexpr GemmKernelKind kernel       = GemmKernelKind::Gemm;

    static void set_window_axis(Im2colAxis &im2col_axis, const ops::Convolution &attributes, ImageAxis axis,
                                const TensorDesc &input, const TensorDesc &weights)
    {
        const ops::SlidingWindow window =
            attributes.window.on(input, weights.shape[height_axis], weights.shape[width_axis]);
        const ops::WindowAxis &window_axis = axis == height_axis ? window.y : window.x;
        to_int(window_axis.pad_before + input.shape[axis] + window_axis.pad_after + window_axis.stride);
        im2col_axis.stride   = to_int(window_axis.stride);
        im2col_axis.dilation = to_int(window_axis.dilation);
        im2col_axis.start    = to_int(-window_axis.pad_before);
    }
};

template <>
struct ConvolutionTraits<ops::Deconvolution>
{
    static constexpr Index          filter_axis  = 1;
    static constexpr bool           has_residual = false;
    static constexpr GemmKernelKind kernel       = GemmKernelKind::Deconvolution;

    static void set_window_axis(Im2colAxis &im2col_axis, const ops::Deconvolution &attributes, ImageAxis axis,
                                const TensorDesc &input, const TensorDesc &weights)
    {
        const ops::WindowAxis &window_axis  = axis == height_axis ? attributes.window.y : attributes.window.x;
        const ops::Deconvolution::Crop crop = *attributes.crop(axis, input, weights);
        to_int(crop.first + crop.extent + window_axis.dilation * weights.shape[axis]);
        im2col_axis.dilation       = to_int(-window_axis.dilation);
        im2col_axis.start          = to_int(crop.first);
        im2col_axis.input_dilation = make_fast_divisor(window_axis.stride);
        im2col_axis.period         = to_int(ops::get_tap_period(window_axis));
    }
};

template <typename Attributes>
GemmProblem make_implicit_gemm(const Attributes &attributes, const TensorDesc &input,
                               const TensorDesc &weights, const Dims &output)
{
    constexpr Index filter_axis = ConvolutionTraits<Attributes>::filter_axis;
    const Index     groups      = attributes.groups;
    const auto      make_axis   = [&](ImageAxis axis)
    {
        Im2colAxis window_axis = make_unit_window_axis(output[axis], input.shape[axis], input.strides[axis]);
        ConvolutionTraits<Attributes>::set_window_axis(window_axis, attributes, axis, input, weights);
        return window_axis;
    };
    const TensorDesc pixels = view_by_group(input, groups);
    return {groups,
            output[batch_axis] * output[height_axis] * output[width_axis],
            output[channel_axis] / groups,
            {weights.shape[height_axis], weights.shape[width_axis], pixels.shape[-1]},
            weights.packing != 0,
            {make_strided_axes(pixels, 0, 2), make_axis(height_axis), make_axis(width_axis),
             get_stride(pixels, -1), 0},
            {make_strided_axes({weights.type, {groups}, {weights.shape[0] / groups * weights.strides[0]}}),
             get_stride(weights, height_axis), get_stride(weights, width_axis),
             get_stride(weights, 1 - filter_axis), get_stride(weights, filter_axis), 0}};
}

template <typename Attributes>
class Convolution final : public GpuOperator
{
public:
    Convolution(const Context &context, const Attributes &attributes, const AccumulatorConfig &accumulator,
                Epilogue *epilogue = nullptr)
        : GpuOperator(context, epilogue), _attributes(attributes), _accumulator(accumulator),
          _driver(context, ConvolutionTraits<Attributes>::kernel, accumulator.get_storage_type(), epilogue)
    {
    }

    bool accepts_any_strides(std::size_t operand) const override { return operand != ops::biases_input; }

    PackedFormat get_packed_format(std::size_t input, const TensorDesc &constant) const override
    {
        return input == ops::weights_input
                   ? get_packed_rhs_format(constant, {height_axis, width_axis, 1 - filter_axis, filter_axis})
                   : GpuOperator::get_packed_format(input, constant);
    }

    void enqueue(Views views, View workspace) const override
    {
        _driver.run({views[ops::image_input], views[ops::weights_input], _accumulator.get_float_biases(views),
                     has_residual() ? views[ops::residual_input] : View(), views.back()},
                    _accumulator.get_arguments(views), workspace);
    }

private:
    static constexpr Index filter_axis = ConvolutionTraits<Attributes>::filter_axis;

    bool has_residual() const
    {
        return ConvolutionTraits<Attributes>::has_residual && !_accumulator.is_integer();
    }

    std::size_t plan(TensorDescs operands) override
    {
        const Index       groups  = _attributes.groups;
        const TensorDesc &output  = operands.back();
        GemmProblem       problem = make_implicit_gemm(_attributes, operands[ops::image_input],
                                                       operands[ops::weights_input], output.shape);
        problem.epilogue          = {
            make_output_strides(view_by_group(output, groups)),
            make_output_strides(view_by_group({output.type, output.shape, {0, 1, 0, 0}}, groups)),
            has_residual() ? make_output_strides(view_by_group(operands[ops::residual_input], groups))
                           : OutputStrides(),
            1,
            1,
            make_activation(_attributes.activation),
            0};
        plan_epilogue([&](const TensorDesc &operand) { return view_by_group(operand, groups); });
        _accumulator.set_operands(operands);
        return _driver.reshape(problem);
    }

    Attributes        _attributes;
    AccumulatorConfig _accumulator;
    GemmDriver        _driver;
};
} // namespace

GemmProblem make_convolution_gemm(const ops::Convolution &attributes, const TensorDesc &input,
                                  const TensorDesc &weights, const Dims &output)
{
    return make_implicit_gemm(attributes, input, weights, output);
}

TIDEPOOL_REGISTER_FUSABLE_GPU_OPERATOR(Convolution, Convolution<ops::Convolution>);
TIDEPOOL_REGISTER_FUSABLE_GPU_OPERATOR(Deconvolution, Convolution<ops::Deconvolution>);
TIDEPOOL_REGISTER_QUANTIZED_GPU_GEMM(Convolution, Convolution<ops::Convolution>);
TIDEPOOL_REGISTER_QUANTIZED_GPU_GEMM(Deconvolution, Convolution<ops::Deconvolution>);
} // namespace arm_compute::gpu
