// The planner's benchmark instances: read from a directory, or generated.
#pragma once

#include "arm_compute/runtime/MemoryPlanner.h"

#include <filesystem>
#include <random>
#include <string>

namespace arm_compute::benchmark
{
using Buffers = std::vector<planner::Buffer>;

struct Workload
{
    std::string name;
    Buffers     buffers;
};

/// The CSV files in `directory`, sorted by name.
std::vector<Workload> read_workloads(const std::filesystem::path &directory);

/// One workload of `count` buffers for each of several distributions of lifetimes.
std::vector<Workload> make_lifetime_workloads(int count, std::mt19937 &random);

/// A chain of layers with some skip connections, as a lifetime manager sees it: aligned, with odd sizes.
Buffers make_network(int count, std::mt19937 &random);

/// The same problem with time running backwards and the buffers shuffled.
Buffers mirror_buffers(Buffers buffers, std::mt19937 &random);

/// A rectangle `capacity` bytes high, split at random into `count` buffers that therefore fit it exactly.
Buffers make_perfect_packing(int count, std::uint64_t capacity, std::mt19937 &random);
} // namespace arm_compute::benchmark
