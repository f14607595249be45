#include "src/cpu/operators/gemm/Gemv.h"

#include "src/cpu/kernels/elementwise/Elementwise.h"
#include "src/cpu/kernels/gemm/GemmKernel.h"

namespace arm_compute::cpu
{
namespace
{
/// With more rows, packing the weights and running the GEMM is faster.
constexpr Index max_gemv_rows = 4;
/// 128 KiB of weights stay in the L2 cache from one row to the next.
constexpr Index  weights_per_task  = 32768;
constexpr Index  output_alignment  = 4;
constexpr double cycles_per_weight = 0.25;
} // namespace

bool Gemv::is_suitable(const LhsMatrix &input, const TensorDesc &weights)
{
    return weights.packing == 0 && weights.strides[1] == 1 && input.rows.count() <= max_gemv_rows;
}

Gemv::Gemv(const LhsMatrix &input, const TensorDesc &weights, const TensorDesc &output, int thread_count)
    : _input(input), _output_rows(OutputLayout(output).rows), _k(weights.shape[1]),
      _weight_type(weights.type), _weight_stride(weights.strides[0]),
      _weight_row_bytes(_weight_stride * weights.element_size()),
      _outputs(weights.shape[0], std::max(weights_per_task / std::max<Index>(_k, 1), output_alignment),
               output_alignment),
      _parallel_for(_outputs.count,
                    ParallelFor::choose_worker_count(
                        static_cast<double>(weights.element_count()) * cycles_per_weight, thread_count))
{
}

void Gemv::run(const float *input, View weights, const float *biases, const FusedActivation &activation,
               float *output, const RunContext &context) const
{
    PerRow<const float *> rows{};
    MatrixLhsPacker(_input, input)
        .locate(0, _input.rows.count(), {0, 1, _k}, &rows, context.workspace.as<float>());
    const auto run_task = [&](Index task, View)
    {
        constexpr float               no_bias = 0;
        const Index                   begin   = _outputs.begin(task);
        const Index                   count   = _outputs.length(task);
        const ElementwiseBlock::Input addend{biases != nullptr ? biases + begin : &no_bias, 0,
                                             biases != nullptr};
        for (Index row = 0; row < _input.rows.count(); ++row)
        {
            float *const results = output + _output_rows.get_offset(row) + begin;
            run_gemv_kernel(rows[row], _weight_type, (weights + begin * _weight_row_bytes).as<void>(),
                            _weight_stride, count, _k, results);
            run_elementwise_kernel(ElementwiseOp::Add, 1, activation,
                                   {1, count, results, 0, {{{results, 0, true}, addend}}});
        }
    };
    _parallel_for.run(context, run_task);
}
} // namespace arm_compute::cpu
