#include "src/cpu/operators/quantized/QuantizedGemmDriver.h"

#include "src/cpu/operators/gemm/GemmDriver.h"
#include "src/runtime/HostMemory.h"

namespace arm_compute::cpu
{
namespace
{
/// The packed rows and their accumulators take 16 KiB, which leaves half of the L1 cache to the panels.
constexpr Index chunk_elements = 4096;
} // namespace

class QuantizedGemmDriver::QuantizedMacroKernel final : public MacroKernel
{
public:
    QuantizedMacroKernel(const QuantizedGemmDriver &owner, const KGroupLhsPacker &lhs, Views views,
                         View weights)
        : _owner(owner), _lhs(lhs), _views(views), _weights(weights)
    {
    }

    void multiply(const MacroKernelArgs &macro_args) const override
    {
        const RhsBlock &block = macro_args.block;
        const Index     first_channel =
            (_owner._problem.has_groups ? block.batch * _owner._weights.columns() : 0) + block.first_column;
        const Range                       channels{first_channel, first_channel + block.columns};
        const GemmOutputStage::Correction correction{
            _lhs.length(), _lhs.k_packing().shift, _owner._weights.k_packing().shift,
            _owner._weights.column_sums(_weights, block.batch) + block.first_column};
        const bool needs_row_sums =
            _owner._output_stage.needs_row_sums(_views, channels, correction.weight_shift);
        const OutputStageParams params =
            macro_args.is_last
                ? _owner._output_stage.prepare(_views, channels, &correction, macro_args.scratch)
                : OutputStageParams{};

        const bool       is_only_block = block.k_block.index == 0 && macro_args.is_last;
        KGroup *const    packed_lhs    = macro_args.scratch.as<KGroup>() + _owner._lhs_offset;
        PrefetchSchedule prefetch(macro_args);
        for (Range rows{0, macro_args.rows.first}; rows.last < macro_args.rows.last;)
        {
            // The last chunk absorbs a remainder of fewer than MR rows.
            rows = {rows.last, macro_args.rows.last - rows.last < _owner._chunk_rows + gemm_mr
                                   ? macro_args.rows.last
                                   : rows.last + _owner._chunk_rows};
            const Index         position     = rows.first - macro_args.rows.first;
            std::int32_t *const accumulators = macro_args.scratch.as<std::int32_t>() +
                                               _owner._accumulators_offset +
                                               (is_only_block ? 0 : position * _owner._accumulator_stride);
            auto *const row_sums = macro_args.scratch.as<std::int32_t>() + _owner._row_sums_offset + position;

            _lhs.write(rows, block.k_block, packed_lhs);
            multiply_chunk(macro_args, rows.size(), packed_lhs, accumulators, prefetch);
            if (needs_row_sums)
            {
                std::fill_n(row_sums, block.k_block.index == 0 ? rows.size() : 0, 0);
                add_row_sums(_lhs.k_packing(), packed_lhs, rows.size(), block.k_block.size(), row_sums);
            }
            if (macro_args.is_last)
            {
                write(params, rows, block, accumulators, row_sums);
            }
        }
    }

private:
    void multiply_chunk(const MacroKernelArgs &macro_args, Index rows, const KGroup *packed_lhs,
                        std::int32_t *accumulators, PrefetchSchedule &prefetch) const
    {
        const Index             kc                 = macro_args.block.k_block.size();
        const Index             accumulator_stride = _owner._accumulator_stride;
        PerRow<const KGroup *>  lhs{};
        MicroKernelArgs<KGroup> args{.columns        = round_up(macro_args.block.columns, _lanes),
                                     .lhs            = &lhs,
                                     .segment_length = kc,
                                     .panels         = macro_args.panels,
                                     .addend_count   = macro_args.block.k_block.index > 0 ? 1 : 0,

                                     .lhs_stride    = gemm_mr * kc,
                                     .output_stride = gemm_mr * accumulator_stride,
                                     .type          = _lhs.k_packing().type};
        args.addends[0] = {{}, 1, true, args.output_stride};
        for (Index row = 0; row < rows; row += args.rows * args.repeats)
        {
            // The repeats stop early so that the last two micro-panels can be balanced.
            const Index remaining_rows = rows - row;
            args.rows                  = choose_mr(remaining_rows);
            args.repeats =
                std::max<Index>(remaining_rows / gemm_mr - (remaining_rows % gemm_mr != 0 ? 1 : 0), 1);
            for (Index index = 0; index < args.rows; ++index)
            {
                lhs[index]                  = packed_lhs + (row + index) * kc;
                args.addends[0].rows[index] = args.output[index] =
                    accumulators + (row + index) * accumulator_stride;
            }
            args.prefetch = prefetch.advance(args.repeats);
            run_gemm_kernel(args);
        }
    }

    void write(const OutputStageParams &params, Range rows, const RhsBlock &block, std::int32_t *accumulators,
               const std::int32_t *row_sums) const
    {
        const Problem &problem   = _owner._problem;
        const auto     write_run = [&](Index position, Index offset, Index count)
        {
            _owner._output_stage.write(params, count, block.columns,
                                       accumulators + position * _owner._accumulator_stride,
                                       _owner._accumulator_stride, row_sums + position,
                                       _views.back() + (offset + block.first_column * problem.column_stride) *
                                                           _owner._output_stage.output_size(),
                                       {problem.rows.stride(), problem.column_stride});
        };
        problem.rows.for_each_run(rows.first, rows.size(), write_run);
    }

    const QuantizedGemmDriver &_owner;
    const KGroupLhsPacker     &_lhs;
    Views                      _views;
    View                       _weights;
    Index                      _lanes = get_gemm_config().lanes;
};

std::size_t QuantizedGemmDriver::reshape(const Problem &problem, const KGroupWeights &weights,
                                         TensorDescs operands, int thread_count)
{
    _problem = problem;
    _weights = weights;
    _output_stage.reshape(operands);
    _packs_weights = operands[ops::weights_input].packing == 0;
    _packing_bytes =
        _packs_weights ? round_up(static_cast<Index>(weights.packed_bytes()), default_alignment) : 0;

    const KBlocking &k_blocking = weights.matrix().k_blocking();
    _gemm.reshape(
        {problem.batch_count, problem.rows.count() / problem.batch_count, weights.columns(), k_blocking},
        thread_count);
    _accumulator_stride = round_up(_gemm.nc(), get_gemm_config().lanes);
    _chunk_rows         = std::max<Index>(
        chunk_elements / (_gemm.kc() + _accumulator_stride) / (2 * gemm_mr) * (2 * gemm_mr), gemm_mr);

    const Index max_rows = std::min(_chunk_rows + gemm_mr, _gemm.mc());
    _row_sums_offset     = GemmOutputStage::get_scratch_length(_gemm.nc());
    _lhs_offset          = _row_sums_offset + round_up(_gemm.mc(), floats_per_cache_line);
    _accumulators_offset = _lhs_offset + round_up(max_rows * _gemm.kc(), floats_per_cache_line);
    return _packing_bytes + _gemm.reserve_scratch((_accumulators_offset +
                                                   (k_blocking.block_count() > 1 ? _gemm.mc() : max_rows) *
                                                       _accumulator_stride) *
                                                  sizeof(KGroup));
}

View QuantizedGemmDriver::packed_weights(Views views, const RunContext &context) const
{
    if (!_packs_weights)
    {
        return views[ops::weights_input];
    }
    _weights.pack(views[ops::weights_input].as<void>(), context.workspace, context.scheduler);
    return context.workspace;
}

void QuantizedGemmDriver::run(const KGroupLhsPacker &lhs, Views views, const RunContext &context) const
{
    const View weights = packed_weights(views, context);
    _gemm.run(QuantizedMacroKernel(*this, lhs, views, weights), MatrixRhsPacker(_weights.matrix(), weights),
              context.skip_workspace(_packing_bytes));
}
} // namespace arm_compute::cpu
