// NCHW convolution: the weights times an implicit im2col matrix. Packed kernels larger than 1x1 use the NHWC
// convolution instead.
#include "src/cpu/operators/convolution/Convolution.h"
#include "src/cpu/operators/convolution/Im2col.h"
#include "src/cpu/operators/convolution/NchwConvAdapter.h"
#include "src/cpu/operators/gemm/MatrixPackers.h"

namespace arm_compute::cpu
{
namespace
{
class NchwConvolution final : public CpuOperator
{
public:
    explicit NchwConvolution(const ops::Convolution &attributes)
        : _attributes(attributes), _adapter(attributes, create_nhwc_convolution(attributes))
    {
    }

    PackedFormat get_weights_format(const TensorDesc &constant) const override
    {
        return packs_for_adapter(constant) ? _adapter.nhwc().get_packed_format(ops::weights_input, constant)
                                           : CpuOperator::get_weights_format(constant);
    }

    void pack_weights(const TensorDesc &constant, View source, View destination) const override
    {
        return packs_for_adapter(constant)
                   ? _adapter.nhwc().pack(ops::weights_input, constant, source, destination)
                   : CpuOperator::pack_weights(constant, source, destination);
    }

    std::size_t reshape(TensorDescs operands, int thread_count) override
    {
        _uses_adapter = operands[ops::weights_input].packing != 0;
        if (_uses_adapter)
        {
            return _adapter.reshape(operands, thread_count);
        }
        const Index       groups = _attributes.groups;
        const TensorDesc &output = operands.back();
        const Dims       &kernel = operands[ops::weights_input].shape;
        _im2col                  = make_im2col_geometry(_attributes, operands);

        // The rows of a padded output are not contiguous, so each is a separate GEMM.
        const auto has_gaps = [](const TensorDesc &operand)
        { return operand.is_present() && !FlatAxes(operand, height_axis, width_axis + 1).is_contiguous(); };
        _has_batch_per_row            = has_gaps(output) || has_gaps(operands[ops::residual_input]);
        _is_pointwise                 = is_pointwise(_im2col) && !_has_batch_per_row;
        const Index images            = output.shape[batch_axis];
        const Index batches_per_plane = _has_batch_per_row ? output.shape[height_axis] : 1;
        const Index filters           = kernel[0] / groups;
        const auto  make_layout       = [&](const Dims &strides)
        {
            return OutputLayout({{images, strides[batch_axis]},
                                 {groups, filters * strides[channel_axis]},
                                 {batches_per_plane, strides[height_axis]},
                                 {filters, strides[channel_axis]}},
                                strides[width_axis] != 0 || strides[height_axis] != 0);
        };
        _layouts = {make_layout(output.strides), make_layout({0, 1, 0, 0}),
                    operands[ops::residual_input].is_present()
                        ? make_layout(operands[ops::residual_input].strides)
                        : OutputLayout()};

        const TensorDesc filter_rows =
            *reshaped(operands[ops::weights_input], {groups, 1, filters, kernel[1], kernel[2], kernel[3]});
        _lhs = LhsMatrix(broadcast(filter_rows, {images, groups, batches_per_plane, filters, kernel[1],
                                                 kernel[2], kernel[3]}),
                         3);

        const KBlocking k_blocking(_lhs.k_axes.count());
        _rhs = RhsMatrix(split_groups(operands[ops::image_input], channel_axis, groups), 2, 2, k_blocking,
                         false);
        const Index columns = output.shape[height_axis] * output.shape[width_axis] / batches_per_plane;
        return _gemm.reshape(
            {images * groups * batches_per_plane, filters, columns, k_blocking, _lhs.needs_gathering(), true},
            thread_count);
    }

    void run(Views views, const RunContext &context) const override
    {
        if (_uses_adapter)
        {
            return _adapter.run(views, context);
        }
        const float *const    input = views[ops::image_input].as<float>();
        const MatrixLhsPacker filters(_lhs, views[ops::weights_input].as<void>());
        const Epilogue        epilogue = _layouts.make_epilogue(
            views.back().as<float>(), views[ops::biases_input].as<float>(),
            views[ops::residual_input].as<float>(), FusedActivation(_attributes.activation));
        if (_is_pointwise)
        {
            return _gemm.run(filters, MatrixRhsPacker(_rhs, views[ops::image_input]), epilogue, context);
        }
        _gemm.run(filters, Im2colRhsPacker(_im2col, _has_batch_per_row, input), epilogue, context);
    }

private:
    /// With few filters per group, NHWC vectors would be mostly empty. With a small K, transposing the output
    /// costs more than it saves.
    bool packs_for_adapter(const TensorDesc &constant) const
    {
        constexpr Index min_filters  = 8;
        constexpr Index min_channels = 8;
        return constant.shape[height_axis] * constant.shape[width_axis] > 1 &&
               constant.shape[0] >= min_filters * _attributes.groups &&
               constant.shape[channel_axis] >= min_channels;
    }

    ops::Convolution _attributes;
    NchwConvAdapter  _adapter;
    bool             _uses_adapter = false;

    Im2colGeometry     _im2col;
    bool               _has_batch_per_row = false;
    bool               _is_pointwise      = false;
    LhsMatrix          _lhs;
    RhsMatrix          _rhs;
    ConvolutionLayouts _layouts;
    GemmDriver         _gemm;
};
} // namespace

std::unique_ptr<Operator> create_nchw_convolution(const ops::Convolution &attributes)
{
    return std::make_unique<NchwConvolution>(attributes);
}
} // namespace arm_compute::cpu
