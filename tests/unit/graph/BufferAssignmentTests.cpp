// Lifetimes, overwriting and views. Each case asserts on the plan, and compares the values with those of the
// same graph in unshared buffers.
#include "tests/unit/graph/GraphFixture.h"

namespace arm_compute::test
{
namespace
{
using Kind    = PlannedBuffer::Kind;
using Buffers = std::vector<Names>;

struct BufferAssignmentFixture
{
    Plan plan() const { return check_and_get_plan(g, feeds, disable_fusion()); }

    GraphBuilder g;
    std::string  in = g.add_f32_input("in");
    Feeds        feeds{{"in", generate_random_floats({1, 3, 3, 3})}};
};

std::pair<std::size_t, std::size_t> get_lifetime(const Plan &plan, const std::string &value)
{
    return {find_buffer(plan, value).first_node, find_buffer(plan, value).last_node};
}
} // namespace

TEST_CASE("a value lives from the first node that uses it to the last", "[graph]")
{
    GraphBuilder g;
    g.add_node("MatMul", {g.add_f32_input("T0", 2), g.add_f32_input("T1", 2)}, {}, "T2");
    g.mark_output(g.add_node("MatMul", {"T1", "T2"}, {}, "T3"));
    const Plan plan = check_and_get_plan(
        g, {{"T0", generate_random_floats({4, 4})}, {"T1", generate_random_floats({4, 4}, 1)}});
    using Nodes = std::pair<std::size_t, std::size_t>;
    CHECK(get_lifetime(plan, "T0") == Nodes(0, 0));
    CHECK(get_lifetime(plan, "T1") == Nodes(0, 1));
    CHECK(get_lifetime(plan, "T2") == Nodes(0, 1));
    CHECK(get_lifetime(plan, "T3") == Nodes(1, 1));
}

TEST_CASE_METHOD(BufferAssignmentFixture, "activations overwrite a convolution's result", "[graph]")
{
    const std::string convolved = g.add_conv(in, 3, 3);
    const std::string leaky     = g("LeakyRelu", {convolved});
    SECTION("along a chain")
    {
        const std::string swish = g("HardSwish", {leaky});
        g.mark_output(g.add_clip(swish));
        CHECK(get_arena_buffers(plan()) == Buffers{{convolved, leaky, swish}});
    }
    SECTION("that two outputs read")
    {
        g.mark_output(g.add_clip(leaky)).mark_output(g.add_clip(leaky, 0, 0.5f));
        CHECK(get_arena_buffers(plan()) == Buffers{{convolved, leaky}});
    }
}

TEST_CASE_METHOD(BufferAssignmentFixture, "the caller's input is never written", "[graph]")
{
    const std::string leaky =
        g("LeakyRelu", {GENERATE(false, true) ? g("Reshape", {in, g.add_int64_list({9, -1})}) : in});
    g.mark_output(g.add_clip(leaky));
    const Floats before = to_floats(feeds.at(in));
    CHECK(get_arena_buffers(plan()) == Buffers{{leaky}});
    CHECK(to_floats(feeds.at(in)) == before);
}

TEST_CASE("a constant is never written", "[graph]")
{
    GraphBuilder      g;
    const std::string clamped = g.add_clip(g.add_weights({2, 5}, -2, 2));
    g.mark_output(g("LeakyRelu", {clamped}));
    Optimizations optimizations    = disable_fusion();
    optimizations.constant_folding = false;
    Session session(Model(g, get_test_device(), optimizations));
    check_run(session, g, {});
    check_run(session, g, {});
    CHECK(get_arena_buffers(session.plan()) == Buffers{{clamped}});
}

TEST_CASE_METHOD(BufferAssignmentFixture,
                 "a persistent value has its own storage, and outlasts replans and growth", "[graph]")
{
    const std::string leaky = g("LeakyRelu", {g.add_clip(in)});
    g.add_persistent("kept", Array({1}, Floats{7}), leaky);
    g.mark_output(g.add_clip(leaky, -0.001f, 0.5f)).mark_output("kept");
    Session session(Model(g, get_test_device(), disable_fusion()));

    Floats earlier{7};
    for (const std::int64_t side : {3, 3, 200, 2, 2})
    {
        session.set_input(in, generate_random_floats({1, 3, side, side}, earlier.size()));
        CHECK(find_buffer(session.plan(), leaky).kind == Kind::Output);
        session.trim();
        CHECK(to_floats(session.persistent("kept")) == earlier);
        session.run();
        CHECK(to_floats(session.output("kept")) == earlier);
        earlier = to_floats(session.persistent("kept"));
        CHECK(earlier.size() == static_cast<std::size_t>(3 * side * side));
    }
    CHECK(session.memory_manager().statistics().growths > 1);
    session.reset();
    CHECK(to_floats(session.persistent("kept")) == Floats{7});
}

TEST_CASE_METHOD(BufferAssignmentFixture, "arithmetic overwrites the operand that has the result's shape",
                 "[graph]")
{
    const std::string operation = GENERATE("Add", "Mul");
    const bool        is_first  = GENERATE(false, true);
    const std::string convolved = g.add_conv(in, 3, 3);
    const auto        combine   = [&](const std::string &other)
    {
        std::string result = g(operation, is_first ? Names{convolved, other} : Names{other, convolved});
        g.mark_output(g.add_clip(result));
        return result;
    };
    SECTION("beside a constant of the same shape")
    {
        const std::string result = combine(g.add_weights({1, 3, 3, 3}));
        CHECK(get_arena_buffers(plan()) == Buffers{{convolved, result}});
    }
    SECTION("but not one that is broadcast")
    {
        const std::string result = combine(g.add_weights({2, 3, 3, 3}));
        CHECK(get_arena_buffers(plan()) == Buffers{{convolved}, {result}});
    }
    SECTION("and never the small one")
    {
        const std::string small  = g("Relu", {g.add_f32_input("small")});
        const std::string result = combine(small);
        feeds["small"]           = generate_random_floats({1, 1, 1, 3}, 1);
        CHECK(find_buffer(plan(), result).names == Names{convolved, result});
    }
    SECTION("which is chosen again at each reshape")
    {
        combine(g.add_f32_input("other"));
        Session session(Model(g, get_test_device(), disable_fusion()));
        for (const std::int64_t batch : {1, 2, 1})
        {
            feeds["other"] = generate_random_floats({batch, 3, 3, 3}, 1);
            check_run(session, g, feeds);
            CHECK(get_arena_buffers(session.plan()).size() == static_cast<std::size_t>(batch));
        }
    }
}

TEST_CASE_METHOD(BufferAssignmentFixture, "only a value's last reader overwrites it", "[graph]")
{
    const std::string convolved = g.add_conv(in, 3, 3);
    const std::string pooled = g("MaxPool", {convolved}, {{"kernel_shape", {3, 3}}, {"pads", {1, 1, 1, 1}}});
    const std::string sum    = g("Add", {convolved, pooled});
    g.mark_output(g.add_clip(sum));
    CHECK(get_arena_buffers(plan()) == Buffers{{convolved, sum}, {pooled}});
}

TEST_CASE_METHOD(BufferAssignmentFixture, "storage is not overwritten while it is viewed in another way",
                 "[graph]")
{
    const std::string value = g("Relu", {in});
    std::string       result;
    SECTION("by the same node")
    {
        const std::string view =
            GENERATE(false, true)
                ? g("Transpose", {value}, {{"perm", {0, 1, 3, 2}}})
                : g("Slice", {value, g.add_int64_list({0}), g.add_int64_list({1}), g.add_int64_list({1})});
        result = g("Sub", {value, view});
    }
    SECTION("by a later node")
    {
        const std::string flat = g("Flatten", {value});
        result                 = g("Neg", {value});
        g.mark_output(g("Sub", {flat, g("Flatten", {result})}));
    }
    g.mark_output(g.add_clip(result));
    const Plan assigned_plan = plan();
    CHECK(&find_buffer(assigned_plan, result) != &find_buffer(assigned_plan, value));
}

TEST_CASE_METHOD(BufferAssignmentFixture, "a residual is overwritten, unless it is also what is convolved",
                 "[graph]")
{
    const bool        is_also_input = GENERATE(false, true);
    const std::string first         = g.add_conv(in, 3, 3);
    const std::string sum =
        g("Add", {first, g.add_conv(is_also_input ? first : g.add_conv(first, 3, 3), 3, 3)});
    g.mark_output(g.add_conv(sum, 3, 2));
    const Plan assigned_plan = check_and_get_plan(g, feeds);
    CHECK(find_buffer(assigned_plan, sum).names == (is_also_input ? Names{sum} : Names{first, sum}));
}

TEST_CASE("weights that are not constant are packed in the arena, for their node only", "[graph]")
{
    enum Source
    {
        constant,
        graph_input,
        computed,
        absent
    };
    GraphBuilder g;
    Feeds        feeds;
    const auto   operand = [&](const std::string &name, Source source, const Shape &shape) -> std::string
    {
        if (source == constant || source == absent)
        {
            return source == constant ? g.add_weights(shape) : "";
        }
        feeds[name] = generate_random_floats(shape);
        return source == graph_input ? g.add_f32_input(name, shape.size())
                                     : g("Tanh", {g.add_f32_input(name, shape.size())});
    };
    const Source weights = GENERATE(constant, graph_input, computed);
    const Names  inputs{operand("x", graph_input, {9, 20}), operand("w", weights, {30, 20}),
                        operand("b", GENERATE(constant, graph_input, computed, absent), {30})};
    g.mark_output(g.add_clip(g("Gemm", inputs, {{"transB", 1}})));

    Session session(Model(g, get_test_device(), disable_fusion()));
    for (const unsigned int seed : {1, 2})
    {
        for (auto &[name, array] : feeds)
        {
            array = generate_random_floats(array.shape(), seed + name.front());
        }
        check_run(session, g, feeds);
    }
    const Plan plan      = session.plan();
    const auto workspace = std::ranges::find(plan.buffers, Kind::Workspace, &PlannedBuffer::kind);
    // OpenCL reads weights without packing them.
    const bool packs = weights != constant && get_test_device() == Device::Cpu;
    REQUIRE((workspace != plan.buffers.end()) == packs);
    if (packs)
    {
        CHECK(workspace->first_node == workspace->last_node);
        CHECK(plan.nodes[workspace->first_node].operation == "Gemm");
        CHECK(workspace->location + workspace->bytes <= session.reshape().arena_bytes);
    }
}

TEST_CASE_METHOD(BufferAssignmentFixture, "a 1x1 depthwise convolution overwrites an input that is free",
                 "[graph]")
{
    const bool        is_graph_input = GENERATE(false, true);
    const bool        is_read_later  = GENERATE(false, true);
    const std::string source         = is_graph_input ? in : g.add_conv(in, 3, 3);
    std::string       result         = g.add_conv(source, 3, 3, 1, 3);
    if (GENERATE(false, true))
    {
        result = g("BatchNormalization", {result, g.add_weights({3}), g.add_weights({3}), g.add_weights({3}),
                                          g.add_weights({3}, 1, 2)});
    }
    g.mark_output(is_read_later ? g("Add", {result, source}) : g.add_clip(result));
    CHECK(find_buffer(plan(), result).names ==
          (is_graph_input || is_read_later ? Names{result} : Names{source, result}));
}

TEST_CASE_METHOD(BufferAssignmentFixture, "reshapes, transposes, slices and expansions move nothing",
                 "[graph]")
{
    const std::string split =
        g("Unsqueeze", {g("Reshape", {g("Relu", {in}), g.add_int64_list({3, 9})}), g.add_int64_list({0})});
    const std::string part =
        g("Slice", {g("Transpose", {split}), g.add_int64_list({1}), g.add_int64_list({8}),
                    g.add_int64_list({0}), g.add_int64_list({2})});
    g.mark_output(g("Flatten", {g("Neg", {g("Expand", {part, g.add_int64_list({4, 3, 5})})})}));
    const Plan assigned_plan = plan();
    CHECK(get_operation_names(assigned_plan) == Names{"Relu", "Neg"});
    CHECK(get_arena_buffers(assigned_plan).size() == 1);
}

TEST_CASE_METHOD(BufferAssignmentFixture,
                 "the inputs of a concatenation are computed directly into its output", "[graph]")
{
    const std::int64_t channels = GENERATE(2, 16);
    const std::string  joined =
        g("Concat", {g.add_conv(in, 3, channels), g.add_conv(in, 3, channels, 1)}, {{"axis", 1}});
    g.mark_output(g.add_conv(joined, 2 * channels, 2));
    // In NHWC, a part of few channels would be written in runs too short to be worth it.
    CHECK(get_operation_names(plan()) ==
          (channels == 2 ? Names{"Conv", "Conv", "Concat", "Conv"} : Names(3, "Conv")));

    Optimizations nchw_only    = disable_fusion();
    nchw_only.nhwc_propagation = false;
    CHECK(get_arena_buffers(check_and_get_plan(g, feeds, nchw_only)).size() == 1);
}

TEST_CASE_METHOD(BufferAssignmentFixture,
                 "a concatenation copies graph inputs and values that are assigned elsewhere", "[graph]")
{
    const std::string value = g("Relu", {in});
    const std::string inner = g("Concat", {value, in, value}, {{"axis", 0}});
    g.mark_output(g("Concat", {g("Neg", {value}), inner}, {{"axis", 0}}))
        .mark_output(value)
        .mark_output(in)
        .mark_output(value);
    CHECK(get_arena_buffers(plan()).empty());
}

TEST_CASE("branches are finished one at a time, the largest peak first", "[graph]")
{
    // Each branch widens the input and narrows it again. The last needs the most, and leaves the least.
    GraphBuilder      g;
    const std::string in = g.add_input("in", DataType::F32, {64, 16});
    const auto        add_matmul =
        [&](const std::string &x, std::int64_t input_features, std::int64_t output_features)
    { return g("MatMul", {x, g.add_weights({input_features, output_features})}); };
    const Names wide{add_matmul(in, 16, 256), add_matmul(in, 16, 256), add_matmul(in, 16, 512)};
    g.mark_output(g("Mul", {g("Mul", {add_matmul(wide[0], 256, 64), add_matmul(wide[1], 256, 64)}),
                            add_matmul(wide[2], 512, 1)}));

    Optimizations without_scheduling;
    without_scheduling.scheduling = false;
    Session scheduled{Model(g)};
    Session unscheduled{Model(g, without_scheduling)};
    for (Session *session : {&scheduled, &unscheduled})
    {
        check_run(*session, g, {{in, generate_random_floats({64, 16})}});
    }
    constexpr std::size_t column = 64 * sizeof(float);
    CHECK(scheduled.reshape().arena_bytes == (512 + 1) * column);
    CHECK(unscheduled.reshape().arena_bytes > 1024 * column);
}
} // namespace arm_compute::test
