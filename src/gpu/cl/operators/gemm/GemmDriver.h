// The GEMM driver behind matrix multiplication, convolution and deconvolution. It selects a tiling and a
// split-K count.
#pragma once

#include "src/gpu/cl/operators/gemm/AccumulatorConfig.h"
#include "src/gpu/cl/operators/gemm/GemmProblem.h"
#include "src/gpu/cl/operators/gemm/GemmVariants.h"
#include "src/runtime/cl/TuningTable.h"

namespace arm_compute::gpu
{
class GemmDriver
{
public:
    /// An absent `addend` or `residual` is null.
    struct Tensors
    {
        View lhs;
        View rhs;
        View addend;
        View residual;
        View output;
    };

    /// The argument size of the larger of its kernels, for floats.
    static constexpr std::size_t argument_bytes =
        argument_size_bytes<GemmArguments, LhsArguments, RhsArguments, EpilogueArguments, Tensors, View>;

    /// `storage_type` is as for get_storage_option().
    GemmDriver(const Context &context, GemmKernelKind kind, DataType storage_type, const Epilogue *epilogue);

    /// Returns the workspace size in bytes.
    std::size_t reshape(const GemmProblem &problem);

    /// If a tuner has not measured this problem yet, tunes it first and waits for the device.
    void run(const Tensors &tensors, const AccumulatorConfig::Arguments &accumulator, View workspace) const;

private:
    struct GemmConfig
    {
        const GemmVariant *variant = nullptr;
        /// The number of ranges of K, each accumulated by other work-groups (split-K).
        Index split_count = 1;
        /// The cost model's estimate.
        float nanoseconds = 0;
    };

    /// May skip the configurations that take over `limit` nanoseconds, which `visit` may lower.
    template <typename Visit>
    void for_each_config(const float &limit, const Visit &visit) const;

    /// Sorted by estimated time.
    std::vector<GemmConfig> list_configs() const;
    void                    select_config(const GemmConfig &config) const;

    /// Applies the tuner's configuration, or lists those to measure. Returns the maximum split count among
    /// them.
    Index consult_tuner(const TuningTable &tuning);
    /// A tuning file may contain anything, so its configuration applies only if it is among `configs`.
    bool apply_tuned_config(const TuningTable &tuning, std::span<const GemmConfig> configs) const;
    void tune(const Tensors &tensors, const AccumulatorConfig::Arguments &accumulator, View workspace) const;

    void launch(const GemmVariant &variant, const GemmArguments &arguments, const EpilogueArguments &epilogue,
                const Tensors &tensors, const AccumulatorConfig::Arguments &accumulator,
                View workspace) const;

    DataType _storage_type;
    /// A fused epilogue stores its own outputs, so it cannot be benchmarked on scratch memory.
    bool                     _is_fused;
    std::vector<GemmVariant> _variants;
    Kernel                   _split_k_reduce;
    GemmProblem              _problem;

    // Tuning changes these, which affects only the last bits of any result.
    mutable const GemmVariant      *_selected = nullptr;
    mutable GemmArguments           _arguments{};
    mutable std::vector<GemmConfig> _configs_to_tune;
};
} // namespace arm_compute::gpu
