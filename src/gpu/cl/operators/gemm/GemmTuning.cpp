// The part of the GEMM driver that works with a CLTuner.
#include "src/core/ErrorFormat.h"
#include "src/gpu/cl/Operators.h"
#include "src/gpu/cl/operators/gemm/GemmDriver.h"
#include "src/runtime/Backend.h"

#include <chrono>

namespace arm_compute::gpu
{
namespace
{
/// The minimum time of several trials. Each enqueues several launches back to back, like the layers of a
/// network.
template <typename Launch>
std::chrono::nanoseconds measure_min_time(const Backend &device, const Launch &launch)
{
    using Clock                      = std::chrono::steady_clock;
    constexpr int trial_count        = 3;
    constexpr int launches_per_trial = 8;
    auto          best               = Clock::duration::max();
    for (int trial_index = 0; trial_index < trial_count; ++trial_index)
    {
        device.finish();
        const Clock::time_point start = Clock::now();
        for (int run = 0; run < launches_per_trial; ++run)
        {
            launch();
        }
        device.finish();
        best = std::min(best, Clock::now() - start);
    }
    return best;
}

/// The tuner's key for `problem`, which tuning files store. It does not depend on the locale.
std::string make_tuning_key(const GemmProblem &problem, DataType storage_type)
{
    const auto  format_dims = [](Index a, Index b, Index c) { return format_text("{}x{}x{}", a, b, c); };
    std::string key = format_text("{} {} depth {}", storage_type,
                                  format_dims(problem.batch_count, problem.rows, problem.columns),
                                  format_dims(problem.k_dims[0], problem.k_dims[1], problem.k_dims[2]));
    key += problem.phases > 1
               ? " phases " + format_dims(problem.phases, problem.phase_rows, problem.phase_k_size)
               : "";
    key += problem.lhs.channel_stride == 1 ? "" : " planar";
    key += problem.rhs.column_stride == 1 ? "" : " transposed";
    key += problem.epilogue.residual.rows.rank > 0 ? " residual" : "";
    return key;
}
} // namespace

bool GemmDriver::apply_tuned_config(const TuningTable &tuning, std::span<const GemmConfig> configs) const
{
    const std::optional<TuningTable::Entry> tuned = tuning.find(
        get_device_info(_split_k_reduce.context()).device_name, make_tuning_key(_problem, _storage_type));
    const auto found = std::ranges::find_if(
        configs, [&](const GemmConfig &config)
        { return tuned == TuningTable::Entry{config.variant->tiling.name(), config.split_count}; });
    if (found != configs.end())
    {
        select_config(*found);
    }
    return found != configs.end();
}

Index GemmDriver::consult_tuner(const TuningTable &tuning)
{
    std::vector<GemmConfig> configs = list_configs();
    if (!apply_tuned_config(tuning, configs) && !_is_fused)
    {
        configs.resize(std::min(configs.size(), tuning.get_trial_count()));
        _configs_to_tune = std::move(configs);
    }
    Index max_splits = _arguments.split_count;
    std::ranges::for_each(_configs_to_tune, [&](const GemmConfig &config)
                          { max_splits = std::max(max_splits, config.split_count); });
    return max_splits;
}

void GemmDriver::tune(const Tensors &tensors, const AccumulatorConfig::Arguments &accumulator,
                      View workspace) const
{
    // Since the reshape, an earlier layer may have tuned the same problem.
    const std::vector<GemmConfig>      configs = std::exchange(_configs_to_tune, {});
    const std::shared_ptr<TuningTable> tuning  = get_tuning_table(_split_k_reduce.context());
    if (tuning == nullptr || apply_tuned_config(*tuning, configs) || tuning->get_trial_count() == 0)
    {
        return;
    }

    // The real output may also be an addend, so the trials write to scratch memory with the same layout.
    const Backend   &device = as_backend(_split_k_reduce.context());
    const TensorDesc results =
        make_dense_in_order(_storage_type == DataType::F16 ? _storage_type : DataType::F32,
                            {_problem.batch_count * _problem.rows, _problem.columns},
                            _problem.epilogue.output.column_stride > 1 ? Dims{1, 0} : Dims{0, 1});
    const std::unique_ptr<IMemoryRegion> scratch =
        device.make_region(results.element_count() * results.element_size());
    Tensors           trial    = tensors;
    EpilogueArguments epilogue = _problem.epilogue;
    trial.output               = device.get_view(*scratch);
    epilogue.output            = make_output_strides(results);

    const auto measure_config = [&](const GemmConfig &config)
    {
        const GemmVariant &variant =
            select_aligned_variant(tensors.lhs, tensors.rhs, *config.variant, _variants);
        const GemmArguments arguments = _problem.make_arguments(variant.tiling, config.split_count);
        return measure_min_time(device,
                                [&] { launch(variant, arguments, epilogue, trial, accumulator, workspace); });
    };
    std::vector<std::chrono::nanoseconds> times(configs.size());
    std::ranges::transform(configs, times.begin(), measure_config);
    const GemmConfig &fastest = configs[std::ranges::min_element(times) - times.begin()];
    select_config(fastest);
    tuning->store(get_device_info(_split_k_reduce.context()).device_name,
                  make_tuning_key(_problem, _storage_type),
                  {fastest.variant->tiling.name(), fastest.split_count});
}
} // namespace arm_compute::gpu
