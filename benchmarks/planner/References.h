// The baselines that the planner is compared with. They share no code with it.
#pragma once

#include "arm_compute/runtime/MemoryPlanner.h"

namespace arm_compute::benchmark
{
/// The usual heuristic: largest buffer first, into the tightest gap between the placed buffers that are live
/// with it. Compares every pair of buffers, and ignores alignment. Returns the arena size.
std::uint64_t plan_best_fit(const std::vector<planner::Buffer> &buffers);

/// The size of the optimal blob plan, by exhaustive search of the assignments that could beat `known`. Empty
/// if `known` has too many blobs for the search.
std::optional<std::uint64_t> find_optimal_blob_size(std::vector<planner::Buffer> buffers,
                                                    const planner::BlobPlan     &known);
} // namespace arm_compute::benchmark
