#include "src/core/operators/MatMul.h"

#include "src/cpu/CpuOperator.h"
#include "src/cpu/operators/gemm/Gemv.h"
#include "src/cpu/operators/gemm/KGroupPackers.h"

namespace arm_compute::cpu
{
namespace
{
/// Gemm, MatMul and FullyConnected differ only in how they view their operands as matrices.
template <typename Attributes>
class GemmOperator final : public CpuOperator
{
public:
    explicit GemmOperator(const Attributes &attributes)
        : _attributes(attributes), _activation(attributes.activation)
    {
    }

    PackedFormat get_weights_format(const TensorDesc &constant) const override
    {
        if (packs_bf16(constant))
        {
            return make_bf16_weights(constant).get_packed_format(constant, 1);
        }
        const RhsMatrix matrix = make_rhs_matrix(Attributes::view_as_rhs(constant), false);
        TensorDesc      packed = make_dense(constant.type, constant.shape);
        packed.packing         = get_packing_id(1, matrix.k_blocking());
        return {packed, matrix.packed_bytes()};
    }

    void pack_weights(const TensorDesc &constant, View source, View destination) const override
    {
        if (packs_bf16(constant))
        {
            return make_bf16_weights(constant).pack(source.as<void>(), destination);
        }
        make_rhs_matrix(Attributes::view_as_rhs(constant), false).pack(source, destination);
    }

    std::size_t reshape(TensorDescs operands, int thread_count) override
    {
        const ops::GemmOperands matrices = _attributes.get_gemm_operands(operands);
        _lhs                             = LhsMatrix(matrices.lhs, matrices.k_axis_count);
        _gemv.reset();
        if (std::is_same_v<Attributes, ops::FullyConnected> && Gemv::is_suitable(_lhs, operands[rhs]))
        {
            return _gemv.emplace(_lhs, operands[rhs], operands.back(), thread_count).workspace_bytes();
        }

        const auto make_layout = [](const TensorDesc &operand)
        { return operand.is_present() ? OutputLayout(operand) : OutputLayout(); };
        _is_bf16  = operands[rhs].packing != 0 && packs_bf16(operands[rhs]);
        _rhs      = _is_bf16 ? make_bf16_weights(operands[rhs]).broadcast_batch(matrices.rhs.shape).matrix()
                             : make_rhs_matrix(matrices.rhs, operands[rhs].packing != 0);
        _addend   = make_layout(matrices.addend);
        _residual = make_layout(matrices.residual);
        _output   = make_layout(matrices.output);
        _residual_operand = matrices.residual_operand;
        return _gemm.reshape({matrices.batch_count, _lhs.rows.count() / matrices.batch_count,
                              matrices.rhs.shape[-1], _rhs.k_blocking(), _is_bf16 || _lhs.needs_gathering(),
                              !_rhs.is_packed(), _is_bf16 ? GemmType::Bf16 : _rhs.get_float_gemm_type()},
                             thread_count);
    }

    void run(Views views, const RunContext &context) const override
    {
        if (_gemv)
        {
            return _gemv->run(views[lhs].as<float>(), views[rhs], views[addend].as<float>(), _activation,
                              views.back().as<float>(), context);
        }
        const float *const residual = _residual_operand ? views[*_residual_operand].as<float>() : nullptr;
        const Epilogue     epilogue{
            views.back().as<float>(),
            &_output,
            _attributes.alpha,
            {{{views[addend].as<float>(), &_addend, _attributes.beta}, {residual, &_residual}}},
            _activation};
        const auto multiply = [&](const LhsPacker &rows)
        { _gemm.run(rows, MatrixRhsPacker(_rhs, views[rhs]), epilogue, context); };
        if (_is_bf16)
        {
            multiply(KGroupMatrixPacker(_lhs, {}, views[lhs].as<float>()));
        }
        else
        {
            multiply(MatrixLhsPacker(_lhs, views[lhs].as<float>()));
        }
    }

private:
    static constexpr std::size_t lhs    = ops::MatMul::lhs_input;
    static constexpr std::size_t rhs    = ops::MatMul::rhs_input;
    static constexpr std::size_t addend = ops::MatMul::bias_input;

    static RhsMatrix make_rhs_matrix(const TensorDesc &operand, bool is_packed)
    {
        return {operand, operand.rank() - 2, 1, KBlocking(operand.shape[-2]), is_packed};
    }

    bool packs_bf16(const TensorDesc &weights) const
    {
        return should_use_bf16(_attributes.allows_bfloat16, Attributes::view_as_rhs(weights).shape[-2]);
    }
    static KGroupWeights make_bf16_weights(const TensorDesc &weights)
    {
        return KGroupWeights::from_matrices(Attributes::view_as_rhs(weights),
                                            {.is_source_fp16 = weights.type == DataType::F16});
    }

    Attributes      _attributes;
    FusedActivation _activation;

    bool                       _is_bf16 = false;
    LhsMatrix                  _lhs;
    RhsMatrix                  _rhs;
    OutputLayout               _addend;
    OutputLayout               _residual;
    OutputLayout               _output;
    std::optional<std::size_t> _residual_operand;
    GemmDriver                 _gemm;
    std::optional<Gemv>        _gemv;
};
} // namespace

TIDEPOOL_REGISTER_CPU_OPERATOR(FullyConnected, GemmOperator<ops::FullyConnected>);
TIDEPOOL_REGISTER_CPU_OPERATOR(Gemm, GemmOperator<ops::Gemm>);
TIDEPOOL_REGISTER_CPU_OPERATOR(MatMul, GemmOperator<ops::MatMul>);
} // namespace arm_compute::cpu
