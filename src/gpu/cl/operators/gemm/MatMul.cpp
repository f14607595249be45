#include "src/core/operators/MatMul.h"

#include "src/core/operators/Parameters.h"
#include "src/gpu/cl/GpuOperator.h"
#include "src/gpu/cl/operators/elementwise/Arguments.h"
#include "src/gpu/cl/operators/gemm/GemmDriver.h"

namespace arm_compute::gpu
{
namespace
{
using Input = ops::MatMul::Input;

/// FullyConnected, Gemm and MatMul differ only in how they view their operands as matrices.
template <typename Attributes>
class MatMul final : public GpuOperator
{
public:
    MatMul(const Context &context, const Attributes &attributes, const AccumulatorConfig &accumulator,
           Epilogue *epilogue = nullptr)
        : GpuOperator(context, epilogue), _attributes(attributes), _accumulator(accumulator),
          _driver(context, GemmKernelKind::Gemm, accumulator.get_storage_type(), epilogue)
    {
    }

    bool accepts_any_strides(std::size_t /*operand*/) const override { return true; }

    PackedFormat get_packed_format(std::size_t input, const TensorDesc &constant) const override
    {
        if (input != Input::rhs_input)
        {
            return GpuOperator::get_packed_format(input, constant);
        }
        return get_packed_rhs_format(constant, Attributes::view_as_rhs(make_axis_indices(constant)).strides);
    }

    void enqueue(Views views, View workspace) const override
    {
        const View residual = _residual ? views[*_residual] : View();
        _driver.run({views[Input::lhs_input], views[Input::rhs_input], _accumulator.get_float_biases(views),
                     residual, views.back()},
                    _accumulator.get_arguments(views), workspace);
    }

private:
    /// A tensor whose strides are its axis indices, which reveals how a view permutes the axes.
    static TensorDesc make_axis_indices(const TensorDesc &operand)
    {
        return {operand.type, operand.shape, ops::make_axis_list(operand.rank())};
    }

    ops::GemmOperands get_gemm_operands(TensorDescs operands) const
    {
        if (!_accumulator.is_integer())
        {
            return _attributes.get_gemm_operands(operands);
        }
        ops::GemmOperands matrices =
            _attributes.get_gemm_operands(ops::QuantizedGemm<Attributes>::get_float_operands(operands));
        matrices.addend = make_coordinate_operand(-1, matrices.output.shape);
        return matrices;
    }

    std::size_t plan(TensorDescs operands) override
    {
        const ops::GemmOperands matrices = get_gemm_operands(operands);
        const TensorDesc       &lhs      = matrices.lhs;
        const TensorDesc       &rhs      = matrices.rhs;
        const int               rank     = lhs.rank();
        _residual                        = matrices.residual_operand;

        // K has up to three axes, over which the RHS has a constant stride.
        Dims k_dims  = {1, 1, lhs.shape[-1]};
        Dims strides = {0, 0, lhs.strides[-1]};
        if (matrices.k_axis_count == k_dims.size())
        {
            const TensorDesc merged =
                collapsed({lhs.type, lhs.shape.slice(rank - 3, rank), lhs.strides.slice(rank - 3, rank)});
            k_dims = {1, 1, 1};
            std::ranges::copy_backward(merged.shape, k_dims.end());
            std::ranges::copy_backward(merged.strides, strides.end());
        }
        const int row_axes     = rank - matrices.k_axis_count;
        const int rhs_k_stride = get_stride(rhs, -2);

        GemmProblem problem{matrices.batch_count,
                            lhs.shape.slice(0, row_axes).product() / matrices.batch_count, rhs.shape[-1],
                            k_dims, operands[Input::rhs_input].packing != 0};
        problem.lhs = {make_strided_axes(lhs, 0, row_axes), make_unit_window_axis(1, k_dims[0], strides[0]),
                       make_unit_window_axis(1, k_dims[1], strides[1]),
                       k_dims[2] > 1 ? to_int(strides[2]) : 0, 0};
        problem.rhs = {make_strided_axes(rhs, 0, rhs.rank() - 2),
                       to_int(k_dims[0] > 1 ? k_dims[1] * k_dims[2] * rhs_k_stride : 0),
                       to_int(k_dims[1] > 1 ? k_dims[2] * rhs_k_stride : 0),
                       rhs_k_stride,
                       get_stride(rhs, -1),
                       0};
        problem.epilogue = {make_output_strides(matrices.output),
                            make_output_strides(matrices.addend),
                            make_output_strides(matrices.residual),
                            _attributes.alpha,
                            _attributes.beta,
                            make_activation(_attributes.activation),
                            0};
        plan_epilogue([&](const TensorDesc &operand) { return *reshaped(operand, matrices.output.shape); });
        _accumulator.set_operands(operands);
        return _driver.reshape(problem);
    }

    Attributes                 _attributes;
    AccumulatorConfig          _accumulator;
    GemmDriver                 _driver;
    std::optional<std::size_t> _residual;
};
} // namespace

TIDEPOOL_REGISTER_TYPED_GPU_OPERATOR(FullyConnected, MatMul<ops::FullyConnected>);
TIDEPOOL_REGISTER_TYPED_GPU_OPERATOR(Gemm, MatMul<ops::Gemm>);
TIDEPOOL_REGISTER_FUSABLE_GPU_OPERATOR(MatMul, MatMul<ops::MatMul>);
TIDEPOOL_REGISTER_QUANTIZED_GPU_GEMM(FullyConnected, MatMul<ops::FullyConnected>);
TIDEPOOL_REGISTER_QUANTIZED_GPU_GEMM(Gemm, MatMul<ops::Gemm>);
TIDEPOOL_REGISTER_QUANTIZED_GPU_GEMM(MatMul, MatMul<ops::MatMul>);
} // namespace arm_compute::gpu
