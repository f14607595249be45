// The tilings of the GEMM kernels. Each is one program, whatever the shapes.
#pragma once

#include "src/core/TensorDesc.h"

#include <string>

namespace arm_compute::gpu
{
/// An upper bound on the K of all the pipeline stages of any tiling.
constexpr Index max_prefetch_k = 1024;

struct Tiling
{
    enum class Unit
    {
        /// A register block belongs to one work-item.
        Simt,
        /// A register block belongs to a warp on tensor cores.
        Tensor
    };

    enum class Requirement
    {
        Any,
        /// Operands that consist of aligned vectors.
        Vectors,
        /// As Vectors, with a 1x1 window. That leaves all the local memory to the K tiles.
        OneTap
    };

    Unit        unit;
    Requirement requirement;
    /// A work-group's output tile.
    Index tile_m;
    Index tile_n;
    /// The register block of accumulators (MR x NR).
    Index mr;
    Index nr;
    /// The K tile that passes through local memory at a time, and the number of pipeline stages that hold
    /// one.
    Index tile_k;
    Index stages;
    /// Each K tile is divided into this many slices, which different work-items accumulate. That keeps a
    /// compute unit busy with a small tile.
    Index k_slices;

    /// In nanoseconds.
    struct Costs
    {
        /// The time per K tile of a lone work-group, and the time that each work-group adds on a busy compute
        /// unit.
        float k_tile_latency;
        float k_tile_work;
        /// Likewise for a work-group's prologue and epilogue.
        float tile_latency;
        float tile_work;
    } costs;

    /// TILE_M x TILE_N x TILE_K, as in "64x32x16". The prefix "t" marks tensor cores, and the suffix "v"
    /// aligned vectors.
    std::string name() const;
    std::string get_build_options() const;
    Index       group_size() const;
    Index       get_local_bytes() const;
    bool        is_tensor_tile() const { return unit == Unit::Tensor; }
    bool        needs_vectors() const { return requirement != Requirement::Any; }
    Index       get_chunk_length() const { return is_tensor_tile() ? 8 : 4; }

    /// The estimated time of one compute unit for `group_count` work-groups of `k_tile_count` K tiles each.
    float estimate_nanoseconds(Index group_count, Index k_tile_count) const;
};
} // namespace arm_compute::gpu
