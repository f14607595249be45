#include "arm_compute/runtime/MemoryPlanner.h"

#include "src/runtime/memory/planner/search/Backtracker.h"
#include "tests/support/Catch.h"
#include "tests/unit/planner/RandomBuffers.h"

#include <limits>

namespace arm_compute::test
{
using namespace planner;

namespace
{
using Seconds = std::chrono::duration<double>;

/// Some best packing comes from dropping the buffers in from above, in the order of its offsets. This tries
/// every such order that could beat `best`. A buffer's top is 0 until it is dropped.
std::uint64_t solve_brute_force(const Buffers &buffers, std::vector<std::uint64_t> &tops,
                                std::uint64_t last_offset, std::uint64_t best)
{
    if (std::ranges::min(tops) != 0)
    {
        return std::ranges::max(tops);
    }
    for (std::size_t next = 0; next < buffers.size(); ++next)
    {
        if (tops[next] != 0)
        {
            continue;
        }
        const Buffer &buffer = buffers[next];
        std::uint64_t offset = 0;
        for (std::size_t other = 0; other < buffers.size(); ++other)
        {
            offset = std::max(offset, do_lifetimes_overlap(buffer, buffers[other]) ? tops[other] : 0);
        }
        offset = (offset + buffer.alignment - 1) / buffer.alignment * buffer.alignment;
        if (offset >= last_offset && offset + buffer.size < best)
        {
            tops[next] = offset + buffer.size;
            best       = std::min(best, solve_brute_force(buffers, tops, offset, best));
            tops[next] = 0;
        }
    }
    return best;
}

std::uint64_t solve_brute_force(const Buffers &buffers)
{
    std::vector<std::uint64_t> tops(buffers.size());
    return solve_brute_force(buffers, tops, 0, std::numeric_limits<std::uint64_t>::max());
}

/// The seeds cycle through no alignment, one alignment and mixed alignments.
Buffers make_small_instance(std::uint32_t seed)
{
    return random_buffers({.count            = 2 + seed % 7,
                           .start_time_count = 2 + seed % 5,
                           .max_lifetime     = 3,
                           .max_size         = seed % 2 == 0 ? 4U : 13U,
                           .min_alignment    = seed % 3 == 1 ? 4U : 1U,
                           .alignment_count  = seed % 3 == 2 ? 4U : 1U},
                          seed);
}

SearchResult search_and_validate(const Buffers &buffers, const SearchLimits &limits)
{
    SearchResult result = search_offsets(buffers, limits);
    REQUIRE(check(buffers, result.plan));
    return result;
}

/// Too tight for the default planner, and easy for the search.
Buffers make_tight_instance()
{
    return random_buffers({.count = 120, .start_time_count = 100, .max_lifetime = 30, .max_size = 1000}, 1);
}
} // namespace

TEST_CASE("the search equals brute force on small instances")
{
    int improved    = 0;
    int above_bound = 0;
    for (std::uint32_t seed = 0; seed < 420; ++seed)
    {
        CAPTURE(seed);
        const Buffers       buffers = make_small_instance(seed);
        const std::uint64_t optimum = solve_brute_force(buffers);

        const SearchResult best = search_and_validate(buffers, {});
        CHECK(best.plan.size == optimum);
        CHECK(best.is_optimal);
        CHECK_FALSE(best.is_capacity_too_small);

        const SearchResult fitting = search_and_validate(buffers, {optimum, {}});
        CHECK(fitting.plan.size == optimum);
        CHECK_FALSE(fitting.is_capacity_too_small);

        const SearchResult infeasible = search_and_validate(buffers, {optimum - 1, {}});
        CHECK(infeasible.is_capacity_too_small);
        CHECK((!infeasible.is_optimal || infeasible.plan.size == optimum));

        improved += optimum < plan_offsets(buffers).size ? 1 : 0;
        above_bound += optimum > best.plan.lower_bound ? 1 : 0;
    }
    // Otherwise the default planner and the bound would have done all the work.
    CHECK(improved > 50);
    CHECK(above_bound > 50);
}

TEST_CASE("backtracking finds the best packing without the default planner's help, in any order")
{
    constexpr std::uint64_t enough_effort = 1000000;
    for (std::uint32_t seed = 0; seed < 210; ++seed)
    {
        CAPTURE(seed);
        const Buffers       buffers = make_small_instance(seed);
        const std::uint64_t optimum = solve_brute_force(buffers);
        std::mt19937        random(seed);
        Backtracker         backtracker(Problem(buffers), optimum);
        REQUIRE(backtracker.run(enough_effort, random, Deadline({})) == SearchStatus::Fits);
        CHECK(check(buffers, OffsetPlan{backtracker.get_offsets(), optimum}));
    }
}

TEST_CASE("the search closes the default planner's gap, the same way every time")
{
    const Buffers    buffers      = make_tight_instance();
    const OffsetPlan default_plan = plan_offsets(buffers);
    REQUIRE(default_plan.size > default_plan.lower_bound);

    const SearchResult result = search_and_validate(buffers, {});
    CHECK(result.plan.size == default_plan.lower_bound);
    CHECK(result.is_optimal);
    CHECK(search_offsets(buffers, {}).plan.offsets == result.plan.offsets);
}

TEST_CASE("a search that has no time or no need returns the default plan and claims nothing")
{
    const Buffers    buffers      = make_tight_instance();
    const OffsetPlan default_plan = plan_offsets(buffers);
    for (const SearchLimits &limits :
         {SearchLimits{default_plan.lower_bound, Seconds(0)}, SearchLimits{default_plan.size, {}}})
    {
        const SearchResult result = search_and_validate(buffers, limits);
        CHECK(result.plan.offsets == default_plan.offsets);
        CHECK_FALSE(result.is_optimal);
        CHECK_FALSE(result.is_capacity_too_small);
    }
}

TEST_CASE("a capacity under the lower bound is proven too small without a search")
{
    CHECK(search_and_validate({{0, 2, 8}, {1, 3, 8}}, {15, Seconds(0)}).is_capacity_too_small);
}

TEST_CASE("a time limit may be infinite, but not negative or undefined")
{
    using Doubles = std::numeric_limits<double>;
    CHECK(search_and_validate(make_tight_instance(), {{}, Seconds(Doubles::infinity())}).is_optimal);
    CHECK_THROWS_WITH(search_offsets({}, {{}, Seconds(-1)}), contains_text("time limit"));
    CHECK_THROWS_WITH(search_offsets({}, {{}, Seconds(Doubles::quiet_NaN())}), contains_text("time limit"));
}
} // namespace arm_compute::test
