// Seeded buffer sets for the planner's property tests. They use the generator's raw output, which unlike the
// standard distributions is the same on every platform.
#pragma once

#include "arm_compute/runtime/MemoryPlanner.h"

#include <algorithm>
#include <random>

namespace arm_compute::test
{
using Buffers = std::vector<planner::Buffer>;

struct RandomBufferOptions
{
    std::size_t   count            = 0;
    std::uint32_t start_time_count = 1; ///< The number of possible start times, half of them negative.
    std::uint32_t max_lifetime     = 1;
    std::uint32_t max_size         = 1;
    std::uint64_t min_alignment    = 1;
    std::uint32_t alignment_count  = 1;     ///< The number of possible alignments.
    bool          allows_empty     = false; ///< Whether a size or a lifetime may be zero.
};

inline Buffers random_buffers(const RandomBufferOptions &options, std::uint32_t seed)
{
    std::mt19937        random(seed);
    const std::uint32_t min_value  = options.allows_empty ? 0 : 1;
    const auto          draw_up_to = [&](std::uint32_t max_value) -> std::uint32_t
    { return min_value + random() % (max_value + 1 - min_value); };

    Buffers buffers(options.count);
    for (planner::Buffer &buffer : buffers)
    {
        buffer.lower     = std::int64_t{draw_up_to(options.start_time_count)} - options.start_time_count / 2;
        buffer.upper     = buffer.lower + draw_up_to(options.max_lifetime);
        buffer.size      = draw_up_to(options.max_size);
        buffer.alignment = options.min_alignment << (random() % options.alignment_count);
    }
    return buffers;
}

inline bool do_lifetimes_overlap(const planner::Buffer &first, const planner::Buffer &second)
{
    return std::max(first.lower, second.lower) < std::min(first.upper, second.upper);
}
} // namespace arm_compute::test
