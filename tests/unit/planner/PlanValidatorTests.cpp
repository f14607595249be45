#include "arm_compute/runtime/MemoryPlanner.h"

#include "tests/support/Catch.h"
#include "tests/unit/planner/RandomBuffers.h"

namespace arm_compute::test
{
using namespace planner;

namespace
{
Buffers make_three_buffers()
{
    return {{0, 2, 8}, {1, 3, 8, 4}, {2, 4, 8}};
}

bool any_pair_overlaps(const Buffers &buffers, const std::vector<std::uint64_t> &offsets)
{
    for (std::size_t first = 0; first < buffers.size(); ++first)
    {
        for (std::size_t second = 0; second < first; ++second)
        {
            const std::uint64_t bottom = std::max(offsets[first], offsets[second]);
            const std::uint64_t top =
                std::min(offsets[first] + buffers[first].size, offsets[second] + buffers[second].size);
            if (bottom < top && do_lifetimes_overlap(buffers[first], buffers[second]))
            {
                return true;
            }
        }
    }
    return false;
}
} // namespace

TEST_CASE("the validator names the error in an offset plan")
{
    const auto get_error = [](const OffsetPlan &plan)
    { return check(make_three_buffers(), plan).error_description(); };
    CHECK(check(make_three_buffers(), OffsetPlan{{0, 8, 0}, 16}));
    CHECK_THAT(get_error({{0, 8}, 16}), contains_text("has entries for 2 buffers but there are 3"));
    CHECK_THAT(get_error({{0, 8, 1}, 16}), contains_text("buffers 1 and 2 overlap at time 2"));
    CHECK_THAT(get_error({{0, 9, 0}, 17}), contains_text("buffer 1 at offset 9 is not aligned to 4"));
    CHECK_THAT(get_error({{0, 8, 0}, 15}), contains_text("outside the arena"));
    CHECK_THAT(get_error({{0, 8, ~std::uint64_t{3}}, 16}), contains_text("outside the arena"));
}

TEST_CASE("the validator names the error in a blob plan")
{
    const auto get_error = [](const BlobPlan &plan)
    { return check(make_three_buffers(), plan).error_description(); };
    CHECK(check(make_three_buffers(), BlobPlan{{0, 1, 0}, {{8, 1}, {8, 4}}, 16}));
    CHECK_THAT(get_error({{0, 1, 1}, {{8, 1}, {8, 4}}, 16}), contains_text("buffers 1 and 2 overlap"));
    CHECK_THAT(get_error({{0, 1, 2}, {{8, 1}, {8, 4}}, 16}), contains_text("there are only 2"));
    CHECK_THAT(get_error({{0, 1, 0}, {{8, 1}, {7, 4}}, 15}), contains_text("does not fit blob 1"));
    CHECK_THAT(get_error({{0, 1, 0}, {{8, 1}, {8, 2}}, 16}), contains_text("does not fit blob 1"));
    CHECK_THAT(get_error({{0, 1, 0}, {{8, 1}, {8, 4}}, 8}), contains_text("do not add up"));
}

TEST_CASE("the validator agrees with a pairwise comparison")
{
    int invalid_count = 0;
    for (std::uint32_t seed = 0; seed < 300; ++seed)
    {
        CAPTURE(seed);
        const Buffers buffers = random_buffers(
            {.count = 20, .start_time_count = 20, .max_lifetime = 5, .max_size = 8, .allows_empty = true},
            seed);
        OffsetPlan plan                     = plan_offsets(buffers);
        plan.offsets[seed % buffers.size()] = seed % plan.size;
        plan.size *= 2;

        const bool overlaps = any_pair_overlaps(buffers, plan.offsets);
        CHECK(static_cast<bool>(check(buffers, plan)) == !overlaps);
        invalid_count += overlaps ? 1 : 0;
    }
    CHECK(invalid_count > 50);
    CHECK(invalid_count < 250);
}
} // namespace arm_compute::test
