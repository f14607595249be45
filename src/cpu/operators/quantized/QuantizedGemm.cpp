// Quantized convolutions and matrix multiplications, in either layout. The GEMM's N axis is always the output
// channels.
#include "src/cpu/CpuOperator.h"
#include "src/cpu/operators/quantized/QuantizedGemmDriver.h"
#include "src/cpu/operators/quantized/QuantizedIm2col.h"
#include "src/cpu/operators/quantized/QuantizedWinograd.h"

namespace arm_compute::cpu
{
namespace
{
template <typename FloatOp>
class QuantizedGemmOperator : public CpuOperator
{
public:
    explicit QuantizedGemmOperator(const ops::QuantizedGemm<FloatOp> &attributes)
        : _float_op(attributes.float_op), _gemm({attributes.bounds, attributes.float_op.activation})
    {
    }

    PackedFormat get_weights_format(const TensorDesc &constant) const final
    {
        return make_packed_weights(constant).get_packed_format(constant, groups());
    }

    void pack_weights(const TensorDesc &constant, View source, View destination) const final
    {
        make_packed_weights(constant).pack(source.as<void>(), destination);
    }

protected:
    KGroupWeights make_packed_weights(const TensorDesc &weights) const
    {
        const KPacking k_packing = KPacking::for_int8(weights.type, true);
        if constexpr (ops::QuantizedGemm<FloatOp>::is_convolution)
        {
            return KGroupWeights::from_filters(weights, groups(), k_packing);
        }
        else
        {
            return KGroupWeights::from_matrices(FloatOp::view_as_rhs(weights), k_packing);
        }
    }

    FloatOp             _float_op;
    QuantizedGemmDriver _gemm;

private:
    Index groups() const
    {
        if constexpr (ops::QuantizedGemm<FloatOp>::is_convolution)
        {
            return _float_op.groups;
        }
        return 1;
    }
};

class QuantizedConvolution final : public QuantizedGemmOperator<ops::Convolution>
{
public:
    using QuantizedGemmOperator::QuantizedGemmOperator;

    std::size_t reshape(TensorDescs operands, int thread_count) override
    {
        const auto view_as_rows = [&](const TensorDesc &image)
        { return permuted(split_groups(image, channel_axis, _float_op.groups), {1, 0, 3, 4, 2}); };
        const TensorDesc output = view_as_rows(operands.back());
        _im2col                 = make_im2col_geometry(_float_op, operands);
        _pixels                 = LhsMatrix(view_as_rows(_im2col.input), 1);

        const KGroupWeights weights = make_packed_weights(operands[ops::weights_input]);
        const std::size_t   direct_bytes =
            _gemm.reshape({_float_op.groups, true, FlatAxes(output, 0, 4), output.strides[-1]}, weights,
                          operands, thread_count);
        return std::max(direct_bytes, _gemm.packing_bytes() +
                                          _winograd.reshape(_im2col, weights, operands.back(), thread_count));
    }

    void run(Views views, const RunContext &context) const override
    {
        if (_winograd.is_applicable(_gemm.output_stage(), views))
        {
            return _winograd.run(_gemm.output_stage(), views, _gemm.packed_weights(views, context),
                                 context.skip_workspace(_gemm.packing_bytes()));
        }
        const void *const input = views[ops::image_input].as<void>();
        if (is_pointwise(_im2col))
        {
            return _gemm.run(
                KGroupMatrixPacker(_pixels, KPacking::for_int8(_im2col.input.type, false), input), views,
                context);
        }
        _gemm.run(QuantizedIm2col(_im2col, input,
                                  _gemm.output_stage().read_parameter(views, ops::input_zero_point_input)),
                  views, context);
    }

private:
    Im2colGeometry    _im2col;
    LhsMatrix         _pixels;
    QuantizedWinograd _winograd;
};

template <typename FloatOp>
class QuantizedMatMul final : public QuantizedGemmOperator<FloatOp>
{
public:
    using QuantizedGemmOperator<FloatOp>::QuantizedGemmOperator;

    std::size_t reshape(TensorDescs operands, int thread_count) override
    {
        const ops::GemmOperands matrices =
            this->_float_op.get_gemm_operands(ops::QuantizedGemm<FloatOp>::get_float_operands(operands));
        KGroupWeights weights = this->make_packed_weights(operands[ops::weights_input]);
        weights.broadcast_batch(matrices.rhs.shape);
        _lhs       = LhsMatrix(matrices.lhs, matrices.k_axis_count);
        _k_packing = KPacking::for_int8(matrices.lhs.type, false);
        return this->_gemm.reshape(
            {matrices.batch_count, false, OutputLayout(matrices.output).rows, matrices.output.strides[-1]},
            weights, operands, thread_count);
    }

    void run(Views views, const RunContext &context) const override
    {
        this->_gemm.run(KGroupMatrixPacker(_lhs, _k_packing, views[ops::image_input].as<void>()), views,
                        context);
    }

private:
    LhsMatrix _lhs;
    KPacking  _k_packing;
};
} // namespace

TIDEPOOL_REGISTER_CPU_OPERATOR(QuantizedGemm<ops::Convolution>, QuantizedConvolution);
TIDEPOOL_REGISTER_CPU_OPERATOR(QuantizedGemm<ops::FullyConnected>, QuantizedMatMul<ops::FullyConnected>);
TIDEPOOL_REGISTER_CPU_OPERATOR(QuantizedGemm<ops::Gemm>, QuantizedMatMul<ops::Gemm>);
TIDEPOOL_REGISTER_CPU_OPERATOR(QuantizedGemm<ops::MatMul>, QuantizedMatMul<ops::MatMul>);
} // namespace arm_compute::cpu
