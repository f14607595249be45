// Graphs with very many inputs and outputs, or with very large values.
#include "src/core/Overlap.h"
#include "src/executor/ByteRangeIndex.h"
#include "tests/unit/graph/GraphFixture.h"

#include <random>

namespace arm_compute::test
{
TEST_CASE("a node whose output has over 2^36 elements is rejected before it runs", "[graph]")
{
    const std::string operation = GENERATE("ConstantOfShape", "Expand");
    GraphBuilder      g;
    const std::string shape = GENERATE(true, false) ? g.add_int64_list({1'000'000, 1'000'000}) : "shape";
    g.add_input("shape", DataType::S64, {2});
    g.mark_output(
        g("ReduceSum", {g(operation, operation == "Expand" ? Names{g.add_scalar(1), shape} : Names{shape})}));
    Session session(Model(g, get_test_device()));
    session.set_input("shape", Array({2}, std::vector<std::int64_t>{1'000'000, 1'000'000}));
    CHECK_THROWS_WITH(session.run(),
                      contains_text(operation) &&
                          contains_text("1000000000000 elements, but the limit is 68719476736"));
}

TEST_CASE("a session finds each of many inputs and outputs by name, and describes new shapes", "[graph][cpu]")
{
    constexpr int input_count = 1000;
    GraphBuilder  g;
    for (int index = 0; index < input_count; ++index)
    {
        g.mark_output(g.add_node("Neg", {g.add_f32_input("x" + std::to_string(index), 1)}, {},
                                 "y" + std::to_string(index)));
    }
    Session session{Model(g)};
    for (const std::int64_t size : {1, 3})
    {
        for (int index = 0; index < input_count; ++index)
        {
            session.set_input("x" + std::to_string(index),
                              Array({size}, Floats(size, static_cast<float>(index))));
        }
        CHECK(session.describe_output("y7").shape() == Shape{size});
        session.run();
        for (int index = 0; index < input_count; ++index)
        {
            REQUIRE(to_floats(session.output("y" + std::to_string(index))) ==
                    Floats(size, static_cast<float>(-index)));
        }
    }
}

TEST_CASE("ByteRangeIndex finds the overlaps that comparing every pair does", "[graph][cpu]")
{
    constexpr std::size_t            range_count = 6;
    const std::array<std::byte, 120> memory{};
    std::minstd_rand                 random(1);
    const auto                       draw_range = [&]
    { return std::span<const std::byte>(memory).subspan(random() % 100).first(random() % 20); };
    ByteRangeIndex range_index(range_count);
    for (int iteration = 0; iteration < 1000; ++iteration)
    {
        const std::size_t                       first_writer_id = random() % range_count;
        std::vector<std::span<const std::byte>> ranges;
        const auto                              overlaps_any = [&](std::span<const std::byte> range)
        { return std::ranges::any_of(ranges, std::bind_front(overlap, range)); };
        bool has_conflict = false;
        range_index.clear();
        for (std::size_t id = 0; id < range_count; ++id)
        {
            const std::span<const std::byte> range = draw_range();
            has_conflict = has_conflict || (id >= first_writer_id && overlaps_any(range));
            ranges.push_back(range);
            range_index.add_range(id, range.data(), range.size());
        }
        range_index.sort_ranges();

        const auto conflict = range_index.find_write_conflict(first_writer_id);
        REQUIRE(conflict.has_value() == has_conflict);
        REQUIRE((!conflict || (conflict->writer_id >= first_writer_id &&
                               overlap(ranges[conflict->writer_id], ranges[conflict->other_id]))));
        const std::span<const std::byte> query = draw_range();
        const std::optional<std::size_t> id    = range_index.find_overlap(query.data(), query.size());
        REQUIRE((id ? overlap(ranges[*id], query) : !overlaps_any(query)));
    }
}
} // namespace arm_compute::test
