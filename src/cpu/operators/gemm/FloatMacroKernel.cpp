#include "src/cpu/operators/gemm/GemmDriver.h"

namespace arm_compute::cpu
{
namespace
{
/// Outputs per micro-kernel call: enough to amortize the call, few enough to stay cached for the activation.
constexpr Index outputs_per_call = 6144;

std::uintptr_t get_address(const void *pointer)
{
    return reinterpret_cast<std::uintptr_t>(pointer);
}

/// Prefetches one row of the next micro-panel per RHS panel, assuming a constant row stride.
Prefetch prefetch_next_rows(const MicroKernelArgs<float> &args)
{
    const PerRow<const float *> &rows = args.lhs[args.segments - 1];
    const std::uintptr_t         row_stride_bytes =
        get_address(rows[args.rows / 2]) - get_address(rows[std::max<Index>(args.rows / 2 - 1, 0)]);
    return {get_address(rows[0]) + args.rows * row_stride_bytes, sizeof(float),
            static_cast<Index>(row_stride_bytes), static_cast<Index>(args.rows * row_stride_bytes)};
}

/// Whether `addend` is a single row that can initialize the accumulators.
bool is_bias(const Epilogue::Addend &addend, float scale)
{
    const FlatAxes &rows = addend.layout->rows;
    return addend.scale == 1 && scale == 1 && addend.layout->varies_along_row && rows.has_constant_stride() &&
           (rows.count() == 1 || rows.stride() == 0);
}

/// Sets the output and addend pointers of `args`, and repeats it while they and `uniform_rows` have constant
/// strides.
void set_output_pointers(MicroKernelArgs<float> &args, Index row, Index first_column,
                         StridedRows uniform_rows, const Epilogue &epilogue,
                         const std::array<Epilogue::Addend, 2> &addends)
{
    const FlatAxes &output = epilogue.layout->rows;
    output.locate(epilogue.output + first_column, row, args.rows, args.output.data());
    args.lhs_stride    = args.rows * uniform_rows.stride;
    args.output_stride = args.rows * output.stride();
    uniform_rows.count = std::min(uniform_rows.count, output.get_run_length(row));

    args.bias         = nullptr;
    args.addend_count = 0;
    for (const Epilogue::Addend &epilogue_addend : addends)
    {
        if (epilogue_addend.data == nullptr)
        {
            continue;
        }
        const auto &[rows, varies_along_row] = *epilogue_addend.layout;
        const float *const base              = epilogue_addend.data + (varies_along_row ? first_column : 0);
        if (&epilogue_addend == &epilogue.addends.front() && is_bias(epilogue_addend, epilogue.scale))
        {
            args.bias = base;
            continue;
        }
        MicroKernelArgs<float>::Addend &addend = args.addends[args.addend_count++];
        addend = {{}, epilogue_addend.scale, varies_along_row, args.rows * rows.stride()};
        rows.locate(base, row, args.rows, addend.rows.data());
        uniform_rows.count = std::min(uniform_rows.count, rows.get_run_length(row));
    }
    args.repeats = std::max<Index>(uniform_rows.count / args.rows, 1);
}
} // namespace

void FloatMacroKernel::multiply(const MacroKernelArgs &macro_args) const
{
    const RhsBlock       &block = macro_args.block;
    const Range           rows  = macro_args.rows;
    const FusedActivation no_activation;
    PerRow<const float *> lhs_rows[KBlocking::max_segments];

    MicroKernelArgs<float> args{.columns        = block.columns,
                                .lhs            = lhs_rows,
                                .segments       = block.k_block.segments,
                                .segment_length = block.k_block.segment_length,
                                .panels         = macro_args.panels,
                                .scale          = _epilogue.scale,
                                .activation     = macro_args.is_last ? &_epilogue.activation : &no_activation,
                                .type           = _type};
    PrefetchSchedule       prefetch(macro_args);

    // The first K block applies the addends. Later blocks accumulate into the output.
    const std::array<Epilogue::Addend, 2>  previous_output{{{_epilogue.output, _epilogue.layout}}};
    const std::array<Epilogue::Addend, 2> &addends =
        block.k_block.index == 0 ? _epilogue.addends : previous_output;

    const Index max_rows = round_up(divide_up(outputs_per_call, block.columns), 2 * gemm_mr);
    for (Index row = rows.first; row < rows.last; row += args.rows * args.repeats)
    {
        // The repeats stop early so that the last two micro-panels can be balanced.
        const Index remaining_rows = rows.last - row;
        args.rows                  = choose_mr(remaining_rows);
        StridedRows uniform_rows =
            _lhs.locate(row, args.rows, block.k_block, lhs_rows, macro_args.scratch.as<float>());
        uniform_rows.count =
            std::min({uniform_rows.count, max_rows,
                      remaining_rows % args.rows == 0 ? remaining_rows : remaining_rows - args.rows});
        set_output_pointers(args, row, block.first_column, uniform_rows, _epilogue, addends);
        args.prefetch =
            macro_args.prefetch_range.empty() ? prefetch_next_rows(args) : prefetch.advance(args.repeats);
        run_gemm_kernel(args);
    }
}
} // namespace arm_compute::cpu
