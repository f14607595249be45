#include "benchmarks/planner/Workloads.h"

#include "tools/csv/BufferTable.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace arm_compute::benchmark
{
namespace
{
std::int64_t draw_uniform(std::int64_t min_value, std::int64_t max_value, std::mt19937 &random)
{
    return std::uniform_int_distribution(min_value, max_value)(random);
}

/// Every order of magnitude is as likely as another.
std::int64_t draw_log_uniform(double min_value, double max_value, std::mt19937 &random)
{
    return std::llround(
        std::exp(std::uniform_real_distribution(std::log(min_value), std::log(max_value))(random)));
}
} // namespace

std::vector<Workload> read_workloads(const std::filesystem::path &directory)
{
    std::vector<Workload> workloads;
    for (const auto &entry : std::filesystem::directory_iterator(directory))
    {
        if (entry.path().extension() == ".csv")
        {
            workloads.push_back({entry.path().stem(), tools::read_buffer_table(entry).buffers});
        }
    }
    std::ranges::sort(workloads, {}, &Workload::name);
    return workloads;
}

std::vector<Workload> make_lifetime_workloads(int count, std::mt19937 &random)
{
    constexpr double min_size           = 64;
    constexpr double max_size           = 1 << 20;
    constexpr int    max_short_lifetime = 20;

    std::vector<Workload> workloads;
    const auto            add = [&](const char *name, auto get_end)
    {
        Buffers buffers;
        for (std::int64_t start = 0; start < count; ++start)
        {
            const std::uint64_t size = draw_log_uniform(min_size, max_size, random);
            buffers.push_back({start, get_end(start), size});
        }
        workloads.push_back({name, std::move(buffers)});
    };
    const auto get_short_end = [&](std::int64_t start)
    { return start + draw_uniform(1, max_short_lifetime, random); };

    add("short", get_short_end);
    add("every length", [&](std::int64_t start) { return start + draw_log_uniform(1, count, random); });
    add("long", [&](std::int64_t start) { return draw_uniform(start + 1, count, random); });
    add("half live to the end",
        [&](std::int64_t start) { return start % 2 == 0 ? count : get_short_end(start); });
    add("nested, as in training",
        [&](std::int64_t start) { return start % 2 == 0 ? 2 * count - start : get_short_end(start); });
    add("sliding window", [&](std::int64_t start) { return start + count / 4; });
    add("all alive together", [&](std::int64_t) { return count; });
    return workloads;
}

Buffers make_network(int count, std::mt19937 &random)
{
    constexpr std::uint64_t                cache_line      = 64;
    constexpr int                          stages          = 4; // Each halves the bytes per tensor.
    constexpr int                          layers_per_skip = 4;
    constexpr int                          max_skip        = 8;
    constexpr std::array<std::uint64_t, 5> widths          = {1, 1, 2, 4, 6};

    const std::uint64_t pixels = draw_uniform(1000, 50000, random);
    Buffers             buffers;
    for (int layer = 0; layer < count; ++layer)
    {
        const std::int64_t  skip = random() % layers_per_skip == 0 ? draw_uniform(1, max_skip, random) : 0;
        const std::uint64_t size = pixels * widths[random() % widths.size()]
                                   << (stages - layer * stages / count);
        buffers.push_back({layer, layer + 2 + skip, size, cache_line});
    }
    return buffers;
}

Buffers mirror_buffers(Buffers buffers, std::mt19937 &random)
{
    for (planner::Buffer &buffer : buffers)
    {
        buffer.lower = -std::exchange(buffer.upper, -buffer.lower);
    }
    std::ranges::shuffle(buffers, random);
    return buffers;
}

Buffers make_perfect_packing(int count, std::uint64_t capacity, std::mt19937 &random)
{
    constexpr std::int64_t steps = 1024; // Of time, and of the capacity.
    const auto             area  = [](const planner::Buffer &buffer)
    { return (buffer.upper - buffer.lower) * buffer.size; };

    Buffers buffers = {{0, steps, steps}};
    while (std::ssize(buffers) < count)
    {
        // Splitting the larger of two avoids very thin buffers.
        planner::Buffer &one      = buffers[random() % buffers.size()];
        planner::Buffer &other    = buffers[random() % buffers.size()];
        planner::Buffer &original = area(one) > area(other) ? one : other;
        planner::Buffer  fragment = original;
        if (original.upper - original.lower < 2 || original.size < 2)
        {
            continue;
        }
        if (random() % 2 == 0)
        {
            fragment.lower = draw_uniform(original.lower + 1, original.upper - 1, random);
            original.upper = fragment.lower;
        }
        else
        {
            fragment.size = draw_uniform(1, static_cast<std::int64_t>(original.size) - 1, random);
            original.size -= fragment.size;
        }
        buffers.push_back(fragment);
    }
    for (planner::Buffer &buffer : buffers)
    {
        buffer.size *= capacity / steps;
    }
    std::ranges::shuffle(buffers, random);
    return buffers;
}
} // namespace arm_compute::benchmark
