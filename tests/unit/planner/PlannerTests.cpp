#include "arm_compute/runtime/MemoryPlanner.h"

#include "src/runtime/memory/planner/UnplacedSet.h"
#include "tests/support/Catch.h"
#include "tests/unit/planner/RandomBuffers.h"

#include <functional>
#include <limits>
#include <numeric>

namespace arm_compute::test
{
using namespace planner;

namespace
{
constexpr std::uint64_t half_of_memory = std::uint64_t{1} << 63;

Buffer make_closed_buffer(std::uint64_t size, std::int64_t first, std::int64_t last)
{
    return {first, last + 1, size};
}

template <typename Plan>
Plan require_valid(const Buffers &buffers, Plan plan)
{
    const Status status = check(buffers, plan);
    INFO(status.error_description());
    REQUIRE(status);
    return plan;
}

OffsetPlan plan_valid_offsets(const Buffers &buffers)
{
    return require_valid(buffers, plan_offsets(buffers));
}

BlobPlan plan_valid_blobs(const Buffers &buffers)
{
    return require_valid(buffers, plan_blobs(buffers));
}

/// The lower bounds for offsets and for blobs, computed directly from their definitions.
std::pair<std::uint64_t, std::uint64_t> compute_reference_bounds(const Buffers &buffers)
{
    std::uint64_t              peak = 0;
    std::vector<std::uint64_t> kth_largest(buffers.size());
    for (const Buffer &starting : buffers)
    {
        std::vector<std::uint64_t> live = {starting.size};
        for (const Buffer &other : buffers)
        {
            if (&other != &starting && other.lower <= starting.lower && do_lifetimes_overlap(starting, other))
            {
                live.push_back(other.size);
            }
        }
        std::ranges::sort(live, std::greater{});
        std::ranges::transform(live, kth_largest, kth_largest.begin(), std::ranges::max);
        peak = std::max(peak, std::reduce(live.begin(), live.end()));
    }
    return {peak, std::reduce(kth_largest.begin(), kth_largest.end())};
}
} // namespace

TEST_CASE("small buffers fill the space beside a large one")
{
    CHECK(plan_valid_offsets({make_closed_buffer(56, 1, 1), make_closed_buffer(40, 0, 1),
                              make_closed_buffer(64, 1, 1), make_closed_buffer(152, 0, 0),
                              make_closed_buffer(20, 1, 1)})
              .size == 192);
}

TEST_CASE("staggered lifetimes pack to their peak")
{
    CHECK(plan_valid_offsets({make_closed_buffer(32, 0, 1), make_closed_buffer(28, 1, 4),
                              make_closed_buffer(36, 2, 5), make_closed_buffer(16, 3, 5),
                              make_closed_buffer(8, 4, 5), make_closed_buffer(64, 5, 7),
                              make_closed_buffer(10, 6, 8), make_closed_buffer(40, 7, 8)})
              .size == 124);
}

TEST_CASE("the large ends of a chain share their memory")
{
    const Buffers chain = {make_closed_buffer(4096, 0, 1), make_closed_buffer(1024, 1, 2),
                           make_closed_buffer(1024, 2, 3), make_closed_buffer(4096, 3, 4)};
    CHECK(plan_valid_offsets(chain).size == 5120);
    CHECK(plan_valid_blobs(chain).size == 6144);
}

TEST_CASE("random buffers get valid, repeatable plans with the right bounds")
{
    for (std::uint32_t seed = 0; seed < 200; ++seed)
    {
        CAPTURE(seed);
        const Buffers    buffers = random_buffers({.count            = seed % 90,
                                                   .start_time_count = 1 + seed * 7 % 600,
                                                   .max_lifetime     = 1 + seed * 3 % 100,
                                                   .max_size         = seed % 2 == 0 ? 5U : 1000000U,
                                                   .min_alignment    = seed % 5 == 0 ? 64U : 1U,
                                                   .alignment_count  = 1 + seed % 3 * 3,
                                                   .allows_empty     = true},
                                                  seed);
        const OffsetPlan offsets = plan_valid_offsets(buffers);
        const BlobPlan   blobs   = plan_valid_blobs(buffers);
        CHECK(std::pair(offsets.lower_bound, blobs.lower_bound) == compute_reference_bounds(buffers));
        CHECK(std::ranges::is_sorted(blobs.blobs, std::greater{}, &Blob::size));
        CHECK(plan_offsets(buffers).offsets == offsets.offsets);
    }
}

TEST_CASE("thousands of buffers pack close to their bounds")
{
    const std::uint32_t max_lifetime = GENERATE(30, 2000);
    const Buffers       buffers      = random_buffers(
        {.count = 2000, .start_time_count = 2000, .max_lifetime = max_lifetime, .max_size = 100000}, 1);
    const OffsetPlan offsets = plan_valid_offsets(buffers);
    const BlobPlan   blobs   = plan_valid_blobs(buffers);
    CHECK(offsets.size * 10 <= offsets.lower_bound * 11);
    CHECK(blobs.size * 10 <= blobs.lower_bound * 12);
}

TEST_CASE("UnplacedTree and UnplacedBitset return the same items")
{
    for (std::uint32_t seed = 0; seed < 20; ++seed)
    {
        CAPTURE(seed);
        const Problem  problem(random_buffers(
            {.count = 1 + 11 * seed, .start_time_count = 300, .max_lifetime = 1 + seed * seed}, seed));
        const Order    order = make_identity_order(problem.items.size());
        UnplacedBitset bits(problem);
        UnplacedTree   tree(problem);
        bits.reset(order);
        tree.reset(order);

        std::mt19937 random(seed);
        const auto   boundary = [&]() -> Index { return random() % (problem.section_count + 1); };
        for (std::size_t query = 0; query < 2 * order.size(); ++query)
        {
            const auto [begin, end] = std::minmax({boundary(), boundary()});
            REQUIRE(tree.take_first_within({begin, end}) == bits.take_first_within({begin, end}));
        }
    }
}

TEST_CASE("no buffers need no memory")
{
    CHECK(plan_valid_offsets({}).size == 0);
    CHECK(plan_valid_blobs({}).blobs.empty());
    CHECK(search_offsets({}, {}).is_optimal);
}

TEST_CASE("a buffer with no bytes or no lifetime collides with nothing but lies in the arena")
{
    const Buffers    buffers = {{0, 9, 16}, {4, 4, 24}, {0, 9, 0, 256}};
    const OffsetPlan plan    = plan_valid_offsets(buffers);
    CHECK(plan.offsets == std::vector<std::uint64_t>{0, 0, 0});
    CHECK(plan.size == 24);
    CHECK(plan.lower_bound == 24);
    CHECK(plan_valid_blobs(buffers).size == 24);
}

TEST_CASE("the highest buffer is not padded")
{
    CHECK(plan_valid_offsets({{0, 1, 100, 64}}).size == 100);
    CHECK(plan_valid_offsets({{0, 1, 100, 64}, {0, 1, 100, 64}}).size == 228);
}

TEST_CASE("times and sizes may use all 64 bits")
{
    using Times           = std::numeric_limits<std::int64_t>;
    const Buffers buffers = {{Times::min(), 0, half_of_memory},
                             {0, Times::max(), half_of_memory},
                             {Times::min(), Times::max(), 5}};
    CHECK(plan_valid_offsets(buffers).size == half_of_memory + 5);
    CHECK(plan_valid_blobs(buffers).size == half_of_memory + 5);
}

TEST_CASE("buffers that cannot be planned are rejected with the reason")
{
    const auto [buffers, reason] = GENERATE(table<Buffers, std::string>({
        {{{3, 2, 8}}, "buffer 0 has the reversed lifetime [3, 2)"},
        {{{0, 1, 8}, {0, 1, 8, 48}}, "buffer 1 has alignment 48"},
        {{{0, 1, 8, 0}}, "alignment 0"},
        {{{0, 1, ~std::uint64_t{0}}}, "64 bits"},
        {{{0, 2, half_of_memory}, {1, 3, half_of_memory}, {1, 2, 1}}, "64 bits"},
    }));
    CHECK_THROWS_WITH(plan_offsets(buffers), contains_text(reason));
    CHECK_THROWS_WITH(plan_blobs(buffers), contains_text(reason));
    CHECK_THROWS_WITH(search_offsets(buffers, {}), contains_text(reason));
}

TEST_CASE("padding that overflows is rejected")
{
    CHECK_THROWS_WITH(plan_offsets(Buffers(3, {0, 1, 1, half_of_memory})), contains_text("64 bits"));
}
} // namespace arm_compute::test
