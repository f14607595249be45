#include "src/cpu/operators/gemm/GemmDriver.h"

#include "src/cpu/kernels/fp16/Fp16Convert.h"
#include "src/platform/CpuFeatures.h"
#include "src/platform/Singleton.h"

namespace arm_compute::cpu
{
namespace
{
// Measured on Zen 3, with 512 KiB of L2 cache. ResNet-50 is within 2% over a factor of two either way.

/// Elements per RHS block: 256 KiB of F32, or half of that if the next block is prefetched alongside.
constexpr Index unpacked_block_elements = 65536;
constexpr Index packed_block_elements   = 32768;
/// MC, the rows per task. Packing the RHS at run time needs more rows to amortize it.
constexpr Index packed_mc   = 384;
constexpr Index unpacked_mc = 2048;
/// Enough tasks that a delayed worker leaves little imbalance.
constexpr Index tasks_per_worker = 4;
/// The cost of reading a byte that another core wrote, relative to a read-only byte.
constexpr double cross_core_read_cost = 4;

/// Up to this many LHS rows, the micro-kernel converts an F16 RHS as it loads it. With more, each block is
/// converted once.
Index get_max_fp16_rhs_rows(const GemmConfig &config)
{
    // AMD's conversion does not use the FMA pipes, and is free on Zen 3. Elsewhere it is assumed to cost one
    // FMA, which matches the cost of converting the block at about 24 rows.
    const bool is_amd = platform::get_singleton([] { return platform::detect_cpu_features(); }).is_amd;
    return !config.has_fp16_conversion ? 0 : is_amd ? max_extent : 4 * gemm_mr;
}
} // namespace

KBlocking::KBlocking(Index segment_length, Index segments)
    : _segments(segments, std::clamp<Index>(max_kc / std::max<Index>(segment_length, 1), 1, max_segments)),
      _chunks(segment_length, max_kc, segment_length > max_kc ? floats_per_cache_line : 1)
{
}

KBlock KBlocking::get_block(Index index) const
{
    const Index chunk_count   = std::max<Index>(_chunks.count, 1);
    const Index segment_chunk = index / chunk_count;
    const Index chunk         = index % chunk_count;
    return {_segments.begin(segment_chunk) * _chunks.extent + _chunks.begin(chunk),
            _segments.length(segment_chunk), _chunks.length(chunk), index};
}

KBlock KBlocking::find_block(Index position) const
{
    return get_block(position / _chunks.extent / _segments.size * _chunks.count +
                     position % _chunks.extent / _chunks.size);
}

std::size_t GemmDriver::reshape(const Problem &problem, int thread_count)
{
    _problem                = problem;
    const GemmConfig config = get_gemm_config();
    _nr                     = config.nr;

    const double mac_count =
        static_cast<double>(problem.batch_count * std::max<Index>(problem.rows, gemm_mr)) *
        static_cast<double>(problem.columns) * static_cast<double>(problem.k_blocking.size());
    const int worker_count =
        ParallelFor::choose_worker_count(mac_count / static_cast<double>(2 * config.lanes), thread_count);

    _rows    = Partition(problem.rows, problem.packs_rhs ? unpacked_mc : packed_mc);
    _columns = Partition(
        problem.columns,
        std::max((problem.packs_rhs ? unpacked_block_elements : packed_block_elements) / kc(), config.nr),
        config.nr);

    // Workers take adjacent tasks. If they partition the rows, each finds its slice of the previous layer's
    // output in its own cache. That justifies each reading the whole RHS, unless the RHS is much larger.
    const Index k   = problem.k_blocking.size();
    _are_rows_outer = problem.rows >= problem.columns ||
                      (!problem.packs_rhs && problem.rows >= worker_count * 2 * gemm_mr &&
                       static_cast<double>(problem.rows) * static_cast<double>(k + problem.columns) *
                               cross_core_read_cost >=
                           static_cast<double>(k * problem.columns));
    if (_are_rows_outer && problem.batch_count * _rows.count < worker_count)
    {
        _rows = Partition(problem.rows, std::max<Index>(divide_up(problem.rows, worker_count), gemm_mr));
    }

    // Halve the longer side until there are enough tasks for load balancing.
    const auto  task_count = [&] { return problem.batch_count * _rows.count * _columns.count; };
    const Index target_task_count =
        worker_count == 1 ? 1 : worker_count * (problem.packs_rhs ? 2 : tasks_per_worker);
    while (task_count() < target_task_count && (_rows.size > gemm_mr || _columns.size > config.nr))
    {
        // Each row chunk repacks the RHS.
        const Index row_weight = problem.packs_rhs ? _rows.size / 4 : _rows.size;
        if (_rows.size > gemm_mr && (row_weight >= _columns.size || _columns.size == config.nr))
        {
            _rows = Partition(problem.rows, std::max<Index>(divide_up(_rows.size, 2), gemm_mr));
        }
        else
        {
            _columns = Partition(problem.columns, round_up(_columns.size / 2, config.nr), config.nr);
        }
    }
    if (task_count() % worker_count != 0 && _rows.count > 1)
    {
        _rows = Partition(problem.rows, divide_up(problem.rows, round_up(_rows.count, worker_count)));
    }

    _worker_count = worker_count;
    _converts_rhs = problem.type == GemmType::F32xF16 && mc() > get_max_fp16_rhs_rows(config);
    return reserve_scratch(problem.packs_lhs ? gemm_mr * kc() * sizeof(float) : 0);
}

std::size_t GemmDriver::reserve_scratch(std::size_t size_bytes)
{
    const std::size_t block_bytes = kc() * round_up(nc(), get_gemm_config().lanes) * sizeof(float);
    _packed_rhs_offset    = round_up(static_cast<Index>(size_bytes), floats_per_cache_line * sizeof(float));
    _converted_rhs_offset = _packed_rhs_offset + (_problem.packs_rhs ? block_bytes : 0);
    _parallel_for         = ParallelFor(_problem.batch_count * _rows.count * _columns.count, _worker_count,
                                        _converted_rhs_offset + (_converts_rhs ? block_bytes : 0));
    return _parallel_for.workspace_bytes();
}

void GemmDriver::run(const MacroKernel &macro_kernel, const RhsPacker &rhs, const RunContext &context) const
{
    const auto run_indexed_task = [&](Index task_index, View scratch)
    {
        const Task  task  = get_task(task_index);
        const Index begin = task.batch * _problem.rows + _rows.begin(task.row_chunk);
        run_task(task, {begin, begin + _rows.length(task.row_chunk)}, get_task(task_index + 1), macro_kernel,
                 rhs, scratch);
    };
    _parallel_for.run(context, run_indexed_task);
}

void GemmDriver::run(const LhsPacker &lhs, const RhsPacker &rhs, const Epilogue &epilogue,
                     const RunContext &context) const
{
    run(FloatMacroKernel(lhs, epilogue, _converts_rhs ? GemmType::F32 : _problem.type), rhs, context);
}

void GemmDriver::run_rows(Index rows, const LhsPacker &lhs, const RhsPacker &rhs, const Epilogue &epilogue,
                          View workspace) const
{
    const FloatMacroKernel macro_kernel(lhs, epilogue, _converts_rhs ? GemmType::F32 : _problem.type);
    for (Index batch = 0; batch < _problem.batch_count; ++batch)
    {
        for (Index chunk = 0; chunk < _columns.count; ++chunk)
        {
            const Task next{batch, 0, chunk + 1 < _columns.count ? chunk + 1 : 0};
            run_task({batch, 0, chunk}, {batch * rows, (batch + 1) * rows}, next, macro_kernel, rhs,
                     workspace);
        }
    }
}

GemmDriver::Task GemmDriver::get_task(Index task_index) const
{
    const Index tasks_per_batch = _rows.count * _columns.count;
    const Index batch           = task_index / tasks_per_batch % _problem.batch_count;
    const Index chunk           = task_index % tasks_per_batch;
    return _are_rows_outer ? Task{batch, chunk / _columns.count, chunk % _columns.count}
                           : Task{batch, chunk % _rows.count, chunk / _rows.count};
}

RhsBlock GemmDriver::get_rhs_block(const Task &task, Index k_block_index) const
{
    return {task.batch, _problem.k_blocking.get_block(k_block_index), _columns.begin(task.column_chunk),
            _columns.length(task.column_chunk)};
}

void GemmDriver::run_task(const Task &task, Range rows, const Task &next, const MacroKernel &macro_kernel,
                          const RhsPacker &rhs, View scratch) const
{
    const Index k_block_count = _problem.k_blocking.block_count();
    for (Index k_block_index = 0; k_block_index < k_block_count; ++k_block_index)
    {
        const bool     is_last    = k_block_index + 1 == k_block_count;
        const RhsBlock block      = get_rhs_block(task, k_block_index);
        const RhsBlock next_block = is_last ? get_rhs_block(next, 0) : get_rhs_block(task, k_block_index + 1);
        const void    *panels     = rhs.get_panels(block, (scratch + _packed_rhs_offset).as<void>());
        if (_converts_rhs)
        {
            auto *const converted = (scratch + _converted_rhs_offset).as<float>();
            convert_fp16_to_fp32(static_cast<const half *>(panels), converted,
                                 block.k_block.size() * round_up(block.columns, get_gemm_config().lanes));
            panels = converted;
        }
        macro_kernel.multiply(
            {rows, block, is_last, panels, rhs.get_prefetch_range(block, next_block), _nr, scratch});
    }
}
} // namespace arm_compute::cpu
