#include "src/gpu/cl/operators/gemm/Tiling.h"

#include "src/core/ErrorFormat.h"

#include <cmath>

namespace arm_compute::gpu
{
namespace
{
constexpr Index warp_size = 32;
/// The limit on accumulators spilled at once, so that several work-groups fit one compute unit.
constexpr Index max_spilled_words = 9 << 10;

/// The words per row of the kernel's tables of windows and output rows.
constexpr Index row_words = 8;

/// The padding of each row of a SIMT K tile, in words.
constexpr Index k_tile_padding = 4;

Index get_spill_padding(const Tiling &tiling)
{
    return tiling.is_tensor_tile() ? 8 : 4;
}

Index count_spilled_words(const Tiling &tiling)
{
    return tiling.k_slices * tiling.tile_m * (tiling.tile_n + get_spill_padding(tiling));
}

Index count_epilogue_passes(const Tiling &tiling)
{
    const Index max_pass_count = tiling.mr / (tiling.is_tensor_tile() ? 16 : 4);
    Index       pass_count     = 1;
    while (pass_count < max_pass_count && count_spilled_words(tiling) > pass_count * max_spilled_words)
    {
        pass_count *= 2;
    }
    return pass_count;
}

Index count_scratch_words(const Tiling &tiling)
{
    const Index sides = tiling.tile_m + tiling.tile_n;
    const Index stage_words =
        tiling.is_tensor_tile() ? tiling.tile_k * sides / 2 : tiling.tile_k * (sides + 2 * k_tile_padding);
    const Index tables = tiling.tile_m * row_words;
    return std::max(tiling.stages * stage_words +
                        (tiling.requirement == Tiling::Requirement::OneTap ? 0 : tables),
                    count_spilled_words(tiling) / count_epilogue_passes(tiling) + tables);
}
} // namespace

std::string Tiling::name() const
{
    return format_text("{}{}x{}x{}{}", is_tensor_tile() ? "t" : "", tile_m, tile_n, tile_k,
                       needs_vectors() ? "v" : "");
}

std::string Tiling::get_build_options() const
{
    return format_text("-DTILE_M={} -DTILE_N={} -DMR={} -DNR={} -DTILE_K={} -DSTAGES={} -DK_SLICES={} "
                       "-DEPILOGUE_PASSES={} -DSPILL_PADDING={} -DSCRATCH_WORDS={} -DHAS_VECTORS={}{}",
                       tile_m, tile_n, mr, nr, tile_k, stages, k_slices, count_epilogue_passes(*this),
                       get_spill_padding(*this), count_scratch_words(*this), int{needs_vectors()},
                       is_tensor_tile() ? " -DUSES_TENSOR_TILE" : "");
}

Index Tiling::group_size() const
{
    return tile_m / mr * (tile_n / nr) * k_slices * (is_tensor_tile() ? warp_size : 1);
}

Index Tiling::get_local_bytes() const
{
    return count_scratch_words(*this) * Index{sizeof(float)};
}

float Tiling::estimate_nanoseconds(Index group_count, Index k_tile_count) const
{
    const auto  count   = static_cast<float>(k_tile_count);
    const float latency = count * costs.k_tile_latency + costs.tile_latency;
    const float work    = static_cast<float>(group_count) * (count * costs.k_tile_work + costs.tile_work);
    // Latency and throughput overlap only partly.
    return std::sqrt(latency * latency + work * work);
}
} // namespace arm_compute::gpu
