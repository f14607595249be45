#include "src/cpu/operators/convolution/SmallGroupConv.h"

namespace arm_compute::cpu
{
namespace
{
constexpr Index max_group_channels = 32;
/// A few microseconds of work.
constexpr Index micro_panels_per_task = 4;
} // namespace

bool SmallGroupConv::is_suitable(const Im2colGeometry &im2col, const RhsMatrix &weights, Index filters)
{
    // Contiguous channels are read in place, so the row pointers advance by a constant per group.
    return im2col.groups > 1 && weights.is_packed() && weights.k_blocking().block_count() == 1 &&
           im2col.input.strides[channel_axis] == 1 && im2col.group_channels() > 0 &&
           std::max(im2col.group_channels(), filters / im2col.groups) <= max_group_channels;
}

void SmallGroupConv::reshape(const Im2colGeometry &im2col, const RhsMatrix &weights, Index filters,
                             Index pixels, int thread_count)
{
    _groups            = im2col.groups;
    _channels          = im2col.group_channels();
    _filters           = filters / _groups;
    _k_block           = weights.k_blocking().get_block(0);
    _type              = weights.get_float_gemm_type();
    _group_stride      = weights.get_packed_offset({1, _k_block, 0, _filters}) -
                         weights.get_packed_offset({0, _k_block, 0, _filters});
    const auto vectors = static_cast<double>(pixels) *
                         static_cast<double>(_groups * divide_up(_filters, get_gemm_config().lanes));
    _worker_count =
        ParallelFor::choose_worker_count(vectors * static_cast<double>(_k_block.size()) / 2, thread_count);
}

void SmallGroupConv::run(Index pixels, const LhsPacker &im2col, const RhsPacker &weights,
                         const Epilogue &epilogue, const RunContext &context) const
{
    const auto get_group_panels = [&](Index group)
    { return weights.get_panels({group, _k_block, 0, _filters}, nullptr); };
    // The zero buffer for padding limits the number of groups per call.
    const Partition groups(_groups, KBlocking::max_kc / _channels);
    const Partition row_chunks(pixels, micro_panels_per_task * gemm_mr, gemm_mr);
    const auto      run_task = [&](Index task, View)
    {
        FusedActivation clamp_only = epilogue.activation;
        clamp_only.second_pass     = {};
        PerRow<const float *>  lhs[KBlocking::max_segments];
        MicroKernelArgs<float> args{.columns        = _filters,
                                    .lhs            = lhs,
                                    .segments       = _k_block.segments,
                                    .segment_length = _k_block.segment_length,
                                    .activation     = &clamp_only,
                                    .lhs_stride     = _channels,
                                    .rhs_stride     = _group_stride,
                                    .output_stride  = _filters,
                                    .type           = _type};

        const Range rows = row_chunks.range(task);
        for (Index pixel = rows.first; pixel < rows.last; pixel += args.rows)
        {
            args.rows = choose_mr(rows.last - pixel);
            for (Index chunk = 0; chunk < groups.count; ++chunk)
            {
                const Index row = groups.begin(chunk) * pixels + pixel;
                args.repeats    = groups.length(chunk);
                args.panels     = get_group_panels(groups.begin(chunk));
                im2col.locate(row, args.rows, _k_block, lhs, nullptr);
                epilogue.layout->rows.locate(epilogue.output, row, args.rows, args.output.data());
                args.addend_count = 0;
                for (const Epilogue::Addend &epilogue_addend : epilogue.addends)
                {
                    if (epilogue_addend.data != nullptr)
                    {
                        MicroKernelArgs<float>::Addend &addend =
                            args.addends[args.addend_count++] = {{}, 1, true, _filters};
                        epilogue_addend.layout->rows.locate(epilogue_addend.data, row, args.rows,
                                                            addend.rows.data());
                    }
                }
                run_gemm_kernel(args);
                for (float *const output : std::span(args.output).first(args.rows))
                {
                    apply_activation_to_rows(epilogue.activation.second_pass, output, args.repeats, _filters,
                                             _filters);
                }
            }
        }
    };
    ParallelFor(row_chunks.count, _worker_count).run(context, run_task);
}
} // namespace arm_compute::cpu
