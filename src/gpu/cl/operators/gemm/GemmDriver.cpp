#include "src/gpu/cl/operators/gemm/GemmDriver.h"

#include <cmath>

namespace arm_compute::gpu
{
namespace
{
/// The cost of the split-K reduction's launch, and of storing and adding one accumulator on one compute unit.
/// On an H200 that launch takes 3000 ns on the device and 5500 ns on the host.
constexpr float reduce_launch_nanoseconds   = 4500;
constexpr float nanoseconds_per_accumulator = 0.12F;

/// Float accumulation over a longer K could lose too much precision.
constexpr Index max_k_per_split = 4096;
constexpr Index max_split_count = 64;

/// Splitting a K up to this saves too little to justify a workspace that more rows would not need.
constexpr Index max_unsplit_k = 256;

constexpr Index groups_to_fill_unit = 3;

Index get_min_split_count(const GemmProblem &problem)
{
    return std::max<Index>(divide_up(problem.phase_k_size, max_k_per_split), 1);
}

} // namespace

GemmDriver::GemmDriver(const Context &context, GemmKernelKind kind, DataType storage_type,
                       const Epilogue *epilogue)
    : _storage_type(storage_type), _is_fused(epilogue != nullptr),
      _variants(make_variants(context, kind, storage_type, epilogue)),
      _split_k_reduce(context, "split_k_reduce.cl", "split_k_reduce", get_storage_option(storage_type),
                      epilogue)
{
}

template <typename Visit>
void GemmDriver::for_each_config(const float &limit, const Visit &visit) const
{
    const Index k_size        = std::max<Index>(_problem.phase_k_size, 1);
    const Index compute_units = get_device_info(_split_k_reduce.context()).compute_units;
    const Index min_splits    = get_min_split_count(_problem);
    const float nanoseconds_per_split =
        nanoseconds_per_accumulator *
        static_cast<float>(_problem.batch_count * _problem.rows * _problem.columns) /
        static_cast<float>(compute_units);
    for (const GemmVariant &variant : _variants)
    {
        const Tiling &tiling = variant.tiling;
        if (!_problem.is_supported_by(tiling))
        {
            continue;
        }
        const Index tiles        = _problem.batch_count * _problem.count_row_tiles(tiling) *
                                   divide_up(_problem.columns, tiling.tile_n);
        const Index k_tile_count = divide_up(k_size, tiling.tile_k);
        const Index max_splits   = k_size > max_unsplit_k ? std::min(k_tile_count / 2, max_split_count) : 1;
        for (Index split_count = min_splits; split_count == min_splits || split_count <= max_splits;
             split_count += divide_up(split_count, 2))
        {
            const Index groups = divide_up(tiles * split_count, compute_units);
            const float reduce_nanoseconds =
                split_count > 1
                    ? reduce_launch_nanoseconds + static_cast<float>(split_count) * nanoseconds_per_split
                    : 0;
            visit(GemmConfig{&variant, split_count,
                             tiling.estimate_nanoseconds(groups, divide_up(k_tile_count, split_count)) +
                                 reduce_nanoseconds});
            if (groups > groups_to_fill_unit || reduce_launch_nanoseconds + tiling.costs.tile_latency > limit)
            {
                break; // The device is full, or no split count amortizes the reduction's launch.
            }
        }
    }
}

std::size_t GemmDriver::reshape(const GemmProblem &problem)
{
    _problem = problem;
    _problem.compute_derived_fields();
    _configs_to_tune.clear();

    GemmConfig cheapest{nullptr, 1, INFINITY};
    for_each_config(cheapest.nanoseconds, [&](const GemmConfig &config)
                    { cheapest = config.nanoseconds < cheapest.nanoseconds ? config : cheapest; });
    require_variant(cheapest.variant);
    select_config(cheapest);

    const std::shared_ptr<TuningTable> tuning = get_tuning_table(_split_k_reduce.context());
    return _problem.get_workspace_size(tuning != nullptr ? consult_tuner(*tuning) : _arguments.split_count);
}

void GemmDriver::select_config(const GemmConfig &config) const
{
    _selected  = config.variant;
    _arguments = _problem.make_arguments(_selected->tiling, config.split_count);
}

std::vector<GemmDriver::GemmConfig> GemmDriver::list_configs() const
{
    std::vector<GemmConfig> configs;
    for_each_config(INFINITY, [&](const GemmConfig &config) { configs.push_back(config); });
    std::ranges::stable_sort(configs, {}, &GemmConfig::nanoseconds);
    return configs;
}

void GemmDriver::run(const Tensors &tensors, const AccumulatorConfig::Arguments &accumulator,
                     View workspace) const
{
    if (!_configs_to_tune.empty())
    {
        tune(tensors, accumulator, workspace);
    }
    const GemmVariant &variant = select_aligned_variant(tensors.lhs, tensors.rhs, *_selected, _variants);
    launch(variant,
           &variant == _selected ? _arguments
                                 : _problem.make_arguments(variant.tiling, _arguments.split_count),
           _problem.epilogue, tensors, accumulator, workspace);
}

void GemmDriver::launch(const GemmVariant &variant, const GemmArguments &arguments,
                        const EpilogueArguments &epilogue, const Tensors &tensors,
                        const AccumulatorConfig::Arguments &accumulator, View workspace) const
{
    const Index tiles = _problem.batch_count * arguments.row_tiles.value * arguments.column_tiles.value;
    variant.kernel.launch({variant.tiling.group_size(), to_int(tiles), arguments.split_count}, arguments,
                          _problem.lhs, _problem.rhs, epilogue, tensors.lhs, tensors.rhs, tensors.addend,
                          tensors.residual, tensors.output, workspace, accumulator);
    if (arguments.split_count > 1)
    {
        const Index row_vec4s = divide_up(_problem.columns, 4);
        _split_k_reduce.launch(_split_k_reduce.make_grid(_problem.batch_count * _problem.rows * row_vec4s),
                               arguments, make_fast_divisor(row_vec4s), epilogue, tensors.addend,
                               tensors.residual, tensors.output, workspace, accumulator);
        record_split_reduction(_split_k_reduce.context());
    }
}
} // namespace arm_compute::gpu
