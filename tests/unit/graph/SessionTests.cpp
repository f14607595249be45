#include "tests/support/AllocationTracker.h"
#include "tests/support/MemoryFixture.h"
#include "tests/unit/graph/GraphFixture.h"

#include <thread>

namespace arm_compute::test
{
namespace
{
using Integers = std::vector<std::int64_t>;

/// Images to a row of means for each, with a shape that is computed on the way.
GraphBuilder make_small_network()
{
    GraphBuilder      g;
    const std::string first =
        g.add_conv(g("Relu", {g.add_input("x", DataType::F32, {"batch", 3, "height", "width"})}), 3, 8);
    const std::string second = g("Add", {g.add_conv(g.add_conv(first, 8, 8, 3, 8), 8, 8, 1), first});
    const std::string shape =
        g("Concat", {g("Shape", {second}, {{"end", 2}}), g.add_int64_list({-1})}, {{"axis", 0}});
    return g.mark_output(
        g.add_node("ReduceMean", {g("Reshape", {second, shape}), g.add_int64_list({2})}, {}, "y"));
}

Feeds make_image_feeds(std::int64_t height, std::int64_t width, std::int64_t batch = 1)
{
    return {{"x", generate_random_floats({batch, 3, height, width})}};
}

/// Appends the input to a cache.
GraphBuilder make_cache_graph(bool is_persistent)
{
    GraphBuilder      g;
    const std::string past = is_persistent ? g.add_persistent("past", Array({0}, Floats()), "present")
                                           : g.add_f32_input("past", 1);
    return g.mark_output(g.add_node("Concat", {past, g.add_f32_input("x", 1)}, {{"axis", 0}}, "present"));
}

struct SessionFixture
{
    GraphBuilder g = make_small_network();
    Model        model{g, get_test_device()};
    Session      session{model};
};
} // namespace

TEST_CASE_METHOD(SessionFixture, "a new shape takes only a new input, and gives what a new session would",
                 "[graph]")
{
    for (const Feeds &feeds : {make_image_feeds(64, 64), make_image_feeds(30, 9), make_image_feeds(6, 6, 4),
                               make_image_feeds(1, 1), make_image_feeds(5, 5, 0), make_image_feeds(64, 64)})
    {
        if (feeds.at("x").size() == 0)
        {
            set_inputs(session, feeds);
            CHECK_THROWS_WITH(session.run(), contains_text("(Reshape)"));
            continue;
        }
        check_run(session, g, feeds);
        Session fresh(model);
        set_inputs(fresh, feeds);
        fresh.run();
        CHECK(to_floats(fresh.output("y")) == to_floats(session.output("y")));
    }
    CHECK(get_operation_names(session.plan()) == Names{"Relu", "Conv", "Conv", "Conv+Add", "ReduceMean"});
}

TEST_CASE_METHOD(SessionFixture, "bad input is named, and the session stays usable", "[graph]")
{
    CHECK_THROWS_WITH(session.run(), contains_text("input 'x' has not been set"));
    CHECK_THROWS_WITH(session.output("y"), contains_text("has not run"));
    check_run(session, g, make_image_feeds(8, 8));
    const Floats before = to_floats(session.output(0));

    CHECK_THROWS_WITH(session.set_input("z", generate_random_floats({1})),
                      contains_text("no input 'z'; it has 'x'"));
    CHECK_THROWS_WITH(session.set_input("x", generate_random_floats({3, 8, 8})),
                      contains_text("input 'x' must be float32 [batch, 3, height, width]"));
    CHECK_THROWS_WITH(session.set_input("x", generate_random_floats({1, 4, 8, 8})),
                      contains_text("was given float32 1x4x8x8"));
    CHECK_THROWS_WITH(session.set_input("x", Array::describe(DataType::U8, {1, 3, 8, 8})),
                      contains_text("was given uint8"));
    CHECK_THROWS_WITH(
        session.set_input("x", Array::borrow(DataType::F32, {1, 3, 1, 1},
                                             reinterpret_cast<const char *>(before.data()) + 1)),
        contains_text("not aligned"));
    CHECK_THROWS_WITH(session.output(1), contains_text("no output 1"));
    session.set_input("x", Array::describe(DataType::F32, {1, 3, 8, 8}));
    CHECK_THROWS_WITH(session.run(), contains_text("input 'x' has a shape but no elements"));
    set_inputs(session, make_image_feeds(0, 8));
    CHECK_THROWS_WITH(session.run(), contains_text("node 'Conv#1' (Conv)") && contains_text("1x3x0x8"));

    CHECK(to_floats(session.output(0)) == before);
    check_run(session, g, make_image_feeds(5, 7));
}

TEST_CASE("shapes follow the input values that they depend on", "[graph]")
{
    // The first `count` elements, where that is the largest of some lengths, and a window that moves.
    GraphBuilder      g;
    const std::string x     = g.add_f32_input("x", 1);
    const std::string count = g("ReduceMax", {g.add_input("lengths", DataType::S64, {"?"})});
    g.mark_output(g("Neg", {g("Slice", {x, g.add_int64_list({0}), count})}));
    g.mark_output(g("Neg", {g("Slice", {x, count, g("Add", {count, g.add_int64_list({2})})})}));
    Session  session{Model(g, get_test_device())};
    Integers lengths{1, 2};
    session.set_input(x, Array({6}, Floats{1, 2, 3, 4, 5, 6}));

    session.set_input("lengths", Array::describe(DataType::S64, {2}));
    CHECK_THROWS_WITH(session.reshape(),
                      contains_text("input 'lengths' has no elements, but a shape depends on them"));
    session.set_input("lengths", Array::borrow({2}, lengths.data()));
    session.run();
    CHECK(to_floats(session.output(0)) == Floats{-1, -2});
    CHECK(to_floats(session.output(1)) == Floats{-3, -4});

    lengths[0] = 3;
    CHECK(session.describe_output(g.outputs[0].name).shape() == Shape{3});
    session.run();
    CHECK(to_floats(session.output(0)) == Floats{-1, -2, -3});
    CHECK(to_floats(session.output(1)) == Floats{-4, -5});

    const std::size_t before = get_heap_allocation_count();
    session.run();
    CHECK((get_heap_allocation_count() == before ||
           get_test_device() != Device::Cpu)); // An OpenCL driver may allocate.
}

TEST_CASE("an error in a run names the node, and leaves the persistent values", "[graph]")
{
    GraphBuilder      g     = make_cache_graph(true);
    const std::string index = g.add_input("index", DataType::S64, {});
    g.mark_output(g.add_node("Gather", {"present", index}, {}, "picked"));
    Session session{Model(g, get_test_device())};
    set_inputs(session, {{"x", Array({1}, Floats{4})}, {index, Array({}, Integers{0})}});
    session.run();
    session.set_input(index, Array({}, Integers{2}));
    CHECK_THROWS_WITH(session.run(), contains_text("node 'picked' (Gather)"));
    CHECK_THROWS_WITH(session.output("picked"), contains_text("last run failed"));
    set_inputs(session, {{"x", Array({1}, Floats{5})}, {index, Array({}, Integers{1})}});
    session.run();
    CHECK(to_floats(session.persistent("past")) == Floats{4, 5});
}

TEST_CASE("an output may be the next run's input, and a copy of it lasts", "[graph]")
{
    const bool   is_borrowed = GENERATE(false, true);
    GraphBuilder g;
    g.mark_output(g("Slice", {g.add_f32_input("x", 1), g.add_int64_list({-1}), g.add_int64_list({INT64_MIN}),
                              g.add_int64_list({0}), g.add_int64_list({-1})}));
    Session session{Model(g, get_test_device())};
    session.set_input("x", Array({3}, Floats{1, 2, 3}));
    session.run();
    const Array first = session.output(0);
    for (int run = 0; run < 5; ++run)
    {
        const Array &output = session.output(0);
        session.set_input("x", is_borrowed ? Array::borrow(output.shape(), output.values<float>()) : output);
        session.run();
        CHECK(to_floats(output) == (run % 2 == 0 ? Floats{1, 2, 3} : Floats{3, 2, 1}));
    }
    session = Session(Model(g));
    CHECK(to_floats(first) == Floats{3, 2, 1});
}

TEST_CASE("a cache grows from nothing, fed back or persistent", "[graph]")
{
    const bool is_persistent = GENERATE(false, true);
    Session    session{Model(make_cache_graph(is_persistent), get_test_device())};
    Floats     expected;
    for (int step = 0; step < 40; ++step)
    {
        if (!is_persistent)
        {
            session.set_input("past", step == 0 ? Array({0}, Floats()) : session.output(0));
        }
        session.set_input("x", Array({1}, Floats{expected.emplace_back(step)}));
        session.run();
        CHECK(to_floats(session.output(0)) == expected);
    }
}

TEST_CASE("a bound output is written in place, if it fits and overlaps nothing", "[graph]")
{
    GraphBuilder g;
    g.mark_output(g.add_node("Neg", {g.add_f32_input("x", 1)}, {}, "y"))
        .mark_output(g.add_node("Abs", {"x"}, {}, "z"));
    Session session{Model(g, get_test_device())};
    Floats  memory{1, 2, 0, 0, 9};
    session.set_input("x", Array::borrow({2}, memory.data()));
    session.bind_output("y", &memory[2], 2 * sizeof(float));
    session.run();
    CHECK(memory == Floats{1, 2, -1, -2, 9});
    CHECK(session.output("y").data() == &memory[2]);

    session.bind_output("z", &memory[3], 2 * sizeof(float));
    CHECK_THROWS_WITH(session.run(), contains_text("output 'z'") && contains_text("overlaps output 'y'"));
    session.bind_output("z", nullptr, 0);
    session.bind_output("y", &memory[1], 2 * sizeof(float));
    CHECK_THROWS_WITH(session.run(), contains_text("overlaps input 'x'"));
    session.bind_output("y", &memory[4], sizeof(float));
    CHECK_THROWS_WITH(session.run(), contains_text("needs 8 bytes, but is bound to 4"));
    session.bind_output("y", nullptr, 0);
    session.run();
    CHECK(to_floats(session.output("y")) == Floats{-1, -2});
    CHECK(memory == Floats{1, 2, -1, -2, 9});
}

TEST_CASE_METHOD(SessionFixture, "a repeated run allocates nothing, and never changes its input",
                 "[graph][cpu][threads]")
{
    const runtime_fixture::ScopedThreadCount threads(GENERATE(1, 3));
    const Feeds                              feeds  = make_image_feeds(90, 70);
    const Floats                             before = to_floats(feeds.at("x"));
    check_run(session, g, feeds);
    const std::size_t allocations = get_heap_allocation_count();
    const void *const output      = session.output(0).data();
    for (int run = 0; run < 10; ++run)
    {
        set_inputs(session, feeds);
        session.run();
    }
    CHECK(get_heap_allocation_count() == allocations);
    CHECK(session.output(0).data() == output);
    CHECK(to_floats(feeds.at("x")) == before);
}

TEST_CASE_METHOD(SessionFixture, "results are the same after the thread count changes", "[graph][threads]")
{
    set_inputs(session, make_image_feeds(120, 100));
    std::vector<Floats> results;
    for (const unsigned int count : {1, 4, 2})
    {
        const runtime_fixture::ScopedThreadCount threads(count);
        session.run();
        results.push_back(to_floats(session.output(0)));
    }
    CHECK(results == std::vector(3, results.front()));
}

TEST_CASE("a large convolution's memory requirement is small, known beforehand, and all that it takes",
          "[graph]")
{
    GraphBuilder g;
    g.mark_output(g.add_conv(g.add_f32_input("x"), 3, 32, 9));
    const runtime_fixture::ScopedThreadCount threads(2);
    runtime_fixture::CountingAllocator       allocator;
    const auto                               manager = runtime_fixture::make_manager();
    manager->populate(allocator, 1);
    Session session(Model(g), manager);

    session.set_input("x", Array::describe(DataType::F32, {1, 3, 442, 714}));
    const MemoryRequirements large = session.reshape();
    CHECK(large.arena_bytes < 2 * (std::size_t{2} << 20));
    CHECK(large.output_bytes == 32 * 442 * 714 * sizeof(float));
    CHECK(allocator.counts().peak == 0);

    set_inputs(session, make_image_feeds(20, 714));
    const MemoryRequirements requirements = session.reshape();
    session.run();
    CHECK(allocator.counts().peak == requirements.arena_bytes);
}

TEST_CASE_METHOD(SessionFixture, "the budget rejects a shape, and trim() returns to the present plan",
                 "[graph]")
{
    IMemoryManager &manager = session.memory_manager();
    check_run(session, g, make_image_feeds(8, 8));
    const std::size_t small = manager.statistics().held_bytes;
    check_run(session, g, make_image_feeds(100, 100));
    check_run(session, g, make_image_feeds(8, 8));
    CHECK(manager.statistics().held_bytes > 10 * small);
    session.trim();
    CHECK(manager.statistics().held_bytes == small);

    manager.set_budget(2 * small);
    set_inputs(session, make_image_feeds(100, 100));
    CHECK_THROWS_WITH(session.run(), contains_text("budget is " + std::to_string(2 * small)));
    CHECK_THROWS_WITH(session.reshape(), contains_text("budget"));
    check_run(session, g, make_image_feeds(8, 7));
}

TEST_CASE("trim() moves an output out of a buffer that a larger one needed", "[graph]")
{
    GraphBuilder g;
    Session      session{Model(g.mark_output(g("Neg", {g.add_f32_input("x", 1)})))};
    for (const std::int64_t size : {1 << 20, 2})
    {
        session.set_input("x", generate_random_floats({size}));
        session.run();
    }
    const void *const large  = session.output(0).data();
    const Floats      values = to_floats(session.output(0));
    session.trim();
    CHECK(session.output(0).data() != large);
    CHECK(to_floats(session.output(0)) == values);
}

TEST_CASE("what is computed at reshape is reported, and obeys the budget", "[graph]")
{
    GraphBuilder      g;
    const std::string x = g.add_f32_input("x", 5);
    const std::string ones =
        g("Abs", {g("ConstantOfShape", {g("Shape", {x})}, {{"value", Array({}, Integers{-1})}})});
    const std::string count = g("Flatten", {g("ReduceSum", {ones})});
    Session session{Model(g.mark_output(g("Reshape", {x, g("Squeeze", {count, g.add_int64_list({0})})})))};
    session.set_input(x, Array::describe(DataType::F32, {1, 10, 10, 10, 10}));
    CHECK(session.reshape().reshape_bytes > 2 * 10'000 * sizeof(std::int64_t));

    session.memory_manager().set_budget(1 << 20);
    session.set_input(x, Array::describe(DataType::F32, {1, 100, 100, 100, 100}));
    CHECK_THROWS_WITH(session.reshape(),
                      contains_text("(ConstantOfShape)") && contains_text("the budget is 1048576"));
}

TEST_CASE_METHOD(SessionFixture, "sessions and functions share a manager of either kind, in checked mode too",
                 "[graph][cpu]")
{
    Allocator  allocator;
    const auto manager = runtime_fixture::make_manager(GENERATE(MappingType::OFFSETS, MappingType::BLOBS));
    manager->enable_checks();
    Session first(model, manager);
    Session second(model, manager);
    set_inputs(first, make_image_feeds(8, 8));
    CHECK_THROWS_WITH(first.run(), contains_text("call populate"));

    manager->populate(allocator, 1);
    MemoryGroup group(manager);
    Tensor      tensor;
    runtime_fixture::manage_and_allocate(group, tensor, TensorShape(100));
    check_run(first, g, make_image_feeds(8, 8));
    const MemoryGroupResourceScope scope(group);
    runtime_fixture::write_pattern(tensor);
    check_run(second, g, make_image_feeds(20, 9));
    CHECK(runtime_fixture::read_values(tensor) == runtime_fixture::generate_pattern(TensorShape(100)));
}

TEST_CASE_METHOD(SessionFixture, "a session's memory is bounded over 10,000 shapes", "[graph][cpu]")
{
    const auto measure_heap_bytes = [&](int first, int last)
    {
        for (int session_index = first; session_index < last; ++session_index)
        {
            session.set_input("x", Array::describe(DataType::F32, {1, 3, 100 - session_index % 100,
                                                                   100 - session_index / 100}));
            session.reshape();
        }
        return get_live_heap_bytes();
    };
    constexpr std::size_t malloc_slack_bytes = 1024;
    const std::size_t     baseline_bytes     = measure_heap_bytes(0, 100);
    const std::size_t     final_bytes        = measure_heap_bytes(100, 10'000);
    CHECK(final_bytes <= baseline_bytes + malloc_slack_bytes);
}

TEST_CASE_METHOD(SessionFixture, "whichever operator new fails, a session leaks nothing and a retry works",
                 "[graph][cpu]")
{
    const runtime_fixture::ScopedThreadCount threads(1);
    const std::array                         shapes{make_image_feeds(4, 4), make_image_feeds(9, 6)};
    check_run(session, g, shapes[1]);
    const Floats      expected       = to_floats(session.output(0));
    const std::size_t before         = get_live_heap_bytes();
    std::size_t       mismatch_count = 0;
    std::size_t       success_count  = 0;
    for (bool has_failed = true; has_failed; ++success_count)
    {
        Session    failing_session(model);
        const auto run_both = [&]
        {
            for (const Feeds &feeds : shapes)
            {
                set_inputs(failing_session, feeds);
                failing_session.run();
            }
        };
        try
        {
            const ScopedAllocationFailure failure(success_count);
            run_both();
            has_failed = failure.has_triggered();
        }
        catch (const std::bad_alloc &)
        {
            run_both();
        }
        mismatch_count += to_floats(failing_session.output(0)) != expected ? 1 : 0;
    }
    const std::size_t after = get_live_heap_bytes();
    CHECK(after == before);
    CHECK(mismatch_count == 0);
    CHECK(success_count > 50);
}

TEST_CASE("eight sessions on eight threads share one copy of the weights", "[graph][threads]")
{
    GraphBuilder g;
    g.mark_output(g("MatMul", {g("Relu", {g.add_f32_input("x", 2)}), g.add_weights({256, 512})}));
    const Model model(g, get_test_device());
    const auto  input = [](std::size_t session_index)
    { return generate_random_floats({static_cast<std::int64_t>(session_index) * 5 + 1, 256}); };

    std::vector<Session>     sessions;
    std::vector<std::thread> threads;
    for (std::size_t session_index = 0; session_index < 8; ++session_index)
    {
        sessions.emplace_back(model).set_input("x", input(session_index));
    }
    threads.reserve(sessions.size());
    for (Session &session : sessions)
    {
        threads.emplace_back(
            [&session]
            {
                for (int run = 0; run < 5; ++run)
                {
                    session.run();
                }
            });
    }
    std::ranges::for_each(threads, &std::thread::join);

    CHECK(model.weight_bytes() == 256 * 512 * sizeof(float));
    for (std::size_t session_index = 0; session_index < sessions.size(); ++session_index)
    {
        const Array result = sessions[session_index].output(0);
        check_run(sessions[session_index], g, {{"x", input(session_index)}});
        CHECK(to_floats(result) == to_floats(sessions[session_index].output(0)));
        CHECK(get_arena_buffers(sessions[session_index].plan()).size() == 1);
    }
}

TEST_CASE_METHOD(SessionFixture, "a profile has each node's work and time", "[graph]")
{
    set_inputs(session, make_image_feeds(10, 10));
    const Plan profile = session.profile();
    CHECK(profile.nodes.at(1).operations == 2 * 3 * 3 * 3 * 8 * 100);
    CHECK(profile.nodes.at(0).bytes == 2 * 3 * 100 * sizeof(float));
    CHECK(std::ranges::all_of(profile.nodes, [](const PlannedNode &node) { return node.seconds > 0; }));
    CHECK(session.output("y").shape() == Shape{1, 8, 1});
}

TEST_CASE("a kept output is unchanged by a failed run at a smaller shape and by later runs", "[graph]")
{
    GraphBuilder      g;
    const std::string x = g.add_f32_input("x", 1);
    g.add_output(g.add_node("Abs", {x}, {}, "a"));
    g.add_output(g.add_node("Neg", {x}, {}, "b"));
    const Floats ones(100000, 1);
    Array        kept;
    {
        Session session{Model(g, get_test_device())};
        session.set_input("x", Array::borrow({std::ssize(ones)}, ones.data()));
        session.run();

        float too_small = 0;
        session.set_input("x", Array::borrow({10}, ones.data()));
        session.bind_output("b", &too_small, sizeof too_small);
        CHECK_THROWS(session.run());
        kept = session.output("a");

        session.bind_output("b", nullptr, 0);
        session.run();
        const Array second = session.output("a");
        session.run();
    }
    CHECK((to_floats(kept) == ones));
}
} // namespace arm_compute::test
