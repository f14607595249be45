#include "benchmarks/planner/References.h"

#include <algorithm>
#include <functional>
#include <limits>
#include <set>

namespace arm_compute::benchmark
{
using planner::Buffer;

namespace
{
/// The assignments grow factorially with this. Eight still take only seconds.
constexpr std::size_t max_blob_count = 8;

constexpr std::int64_t min_time = std::numeric_limits<std::int64_t>::min();

struct BlobState
{
    std::uint64_t size       = 0;
    std::int64_t  busy_until = min_time;

    auto operator<=>(const BlobState &) const = default;
};

/// Largest first.
using Blobs = std::vector<BlobState>;

/// Element k is the maximum over time of the k-th largest live buffer's size.
std::vector<std::uint64_t> compute_min_blob_sizes(const std::vector<Buffer> &buffers)
{
    std::vector<std::uint64_t> min_sizes;
    for (const Buffer &starting : buffers)
    {
        std::vector<std::uint64_t> live;
        for (const Buffer &other : buffers)
        {
            if (other.lower <= starting.lower && starting.lower < other.upper)
            {
                live.push_back(other.size);
            }
        }
        std::ranges::sort(live, std::greater{});
        min_sizes.resize(std::max(min_sizes.size(), live.size()));
        std::ranges::transform(live, min_sizes, min_sizes.begin(), std::ranges::max);
    }
    return min_sizes;
}

/// A lower bound on any plan that extends `blobs`.
std::uint64_t compute_min_total(const Blobs &blobs, const std::vector<std::uint64_t> &min_sizes)
{
    std::uint64_t total = 0;
    for (std::size_t k = 0; k < std::max(blobs.size(), min_sizes.size()); ++k)
    {
        total += std::max(k < blobs.size() ? blobs[k].size : 0, k < min_sizes.size() ? min_sizes[k] : 0);
    }
    return total;
}

/// Every way to put the buffer in a free blob or a new one.
std::vector<Blobs> list_assignments(Blobs blobs, const Buffer &buffer)
{
    for (BlobState &blob : blobs)
    {
        blob.busy_until = blob.busy_until <= buffer.lower ? min_time : blob.busy_until;
    }
    std::vector<Blobs> results;
    for (std::size_t k = 0; k <= blobs.size(); ++k)
    {
        if (k == blobs.size() || blobs[k].busy_until == min_time)
        {
            Blobs &result = results.emplace_back(blobs);
            result.resize(std::max(blobs.size(), k + 1));
            result[k] = {std::max(result[k].size, buffer.size), buffer.upper};
            std::ranges::sort(result, std::greater{});
        }
    }
    return results;
}
} // namespace

std::uint64_t plan_best_fit(const std::vector<Buffer> &buffers)
{
    struct Block
    {
        std::uint64_t begin = 0;
        std::uint64_t end   = 0;
    };
    std::vector<Buffer> sorted = buffers;
    std::ranges::stable_sort(sorted, std::greater{}, &Buffer::size);

    std::vector<Block> placed;
    std::vector<Block> live;
    std::uint64_t      arena = 0;
    for (const Buffer &buffer : sorted)
    {
        live.clear();
        for (std::size_t other = 0; other < placed.size(); ++other)
        {
            if (sorted[other].lower < buffer.upper && buffer.lower < sorted[other].upper)
            {
                live.push_back(placed[other]);
            }
        }
        std::ranges::sort(live, {}, &Block::begin);

        std::optional<Block> tightest;
        std::uint64_t        top = 0;
        for (const Block &block : live)
        {
            if (block.begin >= top + buffer.size &&
                (!tightest || block.begin - top < tightest->end - tightest->begin))
            {
                tightest = Block{top, block.begin};
            }
            top = std::max(top, block.end);
        }
        const std::uint64_t offset = tightest ? tightest->begin : top;
        placed.push_back({offset, offset + buffer.size});
        arena = std::max(arena, offset + buffer.size);
    }
    return arena;
}

std::optional<std::uint64_t> find_optimal_blob_size(std::vector<Buffer>      buffers,
                                                    const planner::BlobPlan &known)
{
    if (known.size == known.lower_bound)
    {
        return known.size;
    }
    if (known.blobs.size() > max_blob_count)
    {
        return std::nullopt;
    }

    const std::vector<std::uint64_t> min_sizes = compute_min_blob_sizes(buffers);
    std::ranges::sort(buffers, {}, &Buffer::lower);
    std::set<Blobs> states = {Blobs{}};
    for (const Buffer &buffer : buffers)
    {
        std::set<Blobs> next;
        for (const Blobs &state : states)
        {
            for (Blobs &result : list_assignments(state, buffer))
            {
                if (compute_min_total(result, min_sizes) < known.size)
                {
                    next.insert(std::move(result));
                }
            }
        }
        states.swap(next);
    }
    std::uint64_t best = known.size;
    for (const Blobs &state : states)
    {
        best = std::min(best, compute_min_total(state, min_sizes));
    }
    return best;
}
} // namespace arm_compute::benchmark
