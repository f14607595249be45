// Chains of row-tiled nodes that run depth-first on the CPU.
#include "tests/fixtures/Random.h"
#include "tests/support/AllocationTracker.h"
#include "tests/support/MemoryFixture.h"
#include "tests/unit/graph/GraphFixture.h"

namespace arm_compute::test
{
namespace
{
std::size_t count_depth_first_groups(const Plan &plan)
{
    return std::ranges::count_if(plan.nodes,
                                 [](const PlannedNode &node) { return node.operation.contains(" > "); });
}

Plan get_plan(const Graph &graph, const Shape &shape, const Optimizations &optimizations = {})
{
    Session session(Model(graph, optimizations));
    session.set_input("x", Array::describe(DataType::F32, shape));
    return session.plan();
}

std::size_t get_arena_bytes(const Graph &graph, const Shape &shape)
{
    Session session{Model(graph)};
    session.set_input("x", Array::describe(DataType::F32, shape));
    return session.reshape().arena_bytes;
}

/// A 1x1 expansion, a depthwise convolution and a 1x1 projection.
GraphBuilder make_inverted_residual()
{
    GraphBuilder      g;
    const std::string narrow = g.add_conv(g.add_f32_input("x"), 3, 8, 1);
    const std::string wide = g.add_clip(g.add_conv(g.add_clip(g.add_conv(narrow, 8, 48, 1)), 48, 48, 3, 48));
    g.mark_output(
        g("GlobalAveragePool", {g.add_conv(g("Add", {g.add_conv(wide, 48, 8, 1), narrow}), 8, 1, 1)}));
    return g;
}

class RandomChain
{
public:
    explicit RandomChain(std::uint32_t seed) : _random(seed)
    {
        _images.push_back(convolve(graph.add_f32_input("x"), _random.uniform_int(12, 20), 3, 1, 1));
        for (int count = _random.uniform_int(2, 7); count > 0; --count)
        {
            const std::string last = _images.back();
            _images.push_back(next(last));
        }
        graph.mark_output(convolve(std::string(_images.back()), 2, 3, 1, 1));
    }

    GraphBuilder graph;

private:
    using Numbers = std::vector<std::int64_t>;

    std::string next(const std::string &x)
    {
        const std::int64_t stride = _random.uniform_int(0, 4) == 0 ? 2 : 1;
        switch (_random.uniform_int(0, 7))
        {
            case 0:
                return graph("HardSwish", {convolve(x, _random.uniform_int(5, 24), 1, 1, 1)});
            case 1:
                return convolve(x, _channels, _random.uniform_int(2, 7), stride, _channels);
            case 2:
                return graph("LeakyRelu", {convolve(x, _channels, 3, 1, 1)});
            case 3:
                return convolve(x, _channels + _channels % 2, _random.uniform_int(2, 3), stride,
                                2 - _channels % 2);
            case 4:
                _images.clear();
                return graph(_random.uniform_bool() ? "MaxPool" : "AveragePool", {x},
                             {{"kernel_shape", {3, 2}},
                              {"strides", Numbers{stride, 1}},
                              {"pads", {1, 0, 1, 1}},
                              {"ceil_mode", _random.uniform_int(0, 1)}});
            case 5:
                return graph(
                    "Tanh",
                    {graph("Mul", {graph.add_weights({_random.uniform_bool() ? _channels : 1, 1, 1}), x})});
            default:
                return graph(_random.uniform_bool() ? "Add" : "Max", {_random.choose(_images), x});
        }
    }

    /// The earlier images are forgotten if the new one has another shape.
    std::string convolve(const std::string &x, std::int64_t filters, std::int64_t kernel, std::int64_t stride,
                         std::int64_t groups)
    {
        const std::int64_t dilation = _random.uniform_int(0, 5) == 0 ? 2 : 1;
        const std::int64_t padding  = (kernel - 1) * dilation;
        const std::int64_t before =
            _random.uniform_int(0, 3) == 0 ? _random.uniform_int(0, static_cast<int>(padding)) : padding / 2;
        std::string result = graph("Conv",
                                   {x, graph.add_weights({filters, _channels / groups, kernel, kernel}),
                                    graph.add_weights({filters})},
                                   {{"group", groups},
                                    {"strides", Numbers{stride, stride}},
                                    {"dilations", Numbers{dilation, dilation}},
                                    {"pads", Numbers{before, padding - before, padding - before, before}}});
        if (std::exchange(_channels, filters) != filters || stride != 1)
        {
            _images.clear();
        }
        return result;
    }

    Random       _random;
    std::int64_t _channels = 3;
    Names        _images;
};
} // namespace

TEST_CASE("the wide values of a block are never materialized in full", "[graph][cpu]")
{
    const runtime_fixture::ScopedThreadCount threads(2);
    const GraphBuilder                       g = make_inverted_residual();
    Session                                  session{Model(g)};
    check_run(session, g, {{"x", generate_random_floats({1, 3, 99, 101})}});
    CHECK(count_depth_first_groups(session.plan()) == 1);
    CHECK(session.reshape().arena_bytes < std::size_t{48} * 99 * 101 * sizeof(float) / 2);

    const std::size_t allocations = get_heap_allocation_count();
    session.run();
    CHECK(get_heap_allocation_count() == allocations);

    Optimizations breadth_first;
    breadth_first.depth_first = false;
    CHECK(count_depth_first_groups(get_plan(g, {1, 3, 99, 101}, breadth_first)) == 0);
}

TEST_CASE("a small image goes through the nodes one by one", "[graph][cpu]")
{
    const GraphBuilder g = make_inverted_residual();
    Session            session{Model(g)};
    for (const std::int64_t side : {9, 80, 1, 60})
    {
        check_run(session, g, {{"x", generate_random_floats({1, 3, side, side})}});
        CHECK(count_depth_first_groups(session.plan()) == (side > 9 ? 1 : 0));
    }
    CHECK_THROWS_WITH(get_plan(g, {1, 4, 80, 80}),
                      contains_text("Conv") && contains_text("3 input channels"));
}

TEST_CASE("a window that spans millions of rows of padding runs by itself", "[graph][cpu]")
{
    for (const std::int64_t dilation : {30, 1 << 29})
    {
        GraphBuilder      g;
        const std::string dilated =
            g("Conv", {g.add_conv(g.add_f32_input("x"), 3, 8), g.add_weights({8, 1, 3, 3})},
              {{"group", 8}, {"dilations", Shape{dilation, 1}}, {"pads", Shape{dilation, 1, dilation, 1}}});
        Session     session{Model(g.mark_output(dilated))};
        const Feeds feeds{{"x", generate_random_floats({1, 3, 140, 140})}};
        set_inputs(session, feeds);
        REQUIRE(count_depth_first_groups(session.plan()) == (dilation == 30 ? 1 : 0));
        check_run(session, g, feeds);
    }
}

TEST_CASE("a chain takes views and broadcasts from outside, and writes into a concatenation", "[graph][cpu]")
{
    const Shape shape = GENERATE(Shape{2, 8, 97, 91}, Shape{8, 97, 1}, Shape{2, 1, 1, 91}, Shape{97, 91});
    CAPTURE(shape);
    GraphBuilder      g;
    const std::string transposed = g("Transpose", {g.add_f32_input("x")}, {{"perm", Shape{0, 1, 3, 2}}});
    const std::string other      = g.add_f32_input("other", shape.size());
    const std::string last       = g.add_conv(g("Sub", {other, g.add_conv(transposed, 3, 8)}), 8, 8, 3, 8);
    Session           session{
        Model(g.mark_output(g.add_conv(g("Concat", {transposed, last}, {{"axis", 1}}), 11, 2, 1)))};
    check_run(session, g,
              {{"x", generate_random_floats({2, 3, 91, 97})}, {"other", generate_random_floats(shape, 1)}});
    CHECK(count_depth_first_groups(session.plan()) == 1);
}

TEST_CASE("residual blocks on twelve megapixels need a few megabytes beside their output", "[graph][cpu]")
{
    const runtime_fixture::ScopedThreadCount threads(2);
    GraphBuilder                             g;
    std::string                              features = g.add_conv(g.add_f32_input("x"), 3, 24);
    for (int block = 0; block < 5; ++block)
    {
        features =
            g("Add", {features, g.add_conv(g("LeakyRelu", {g.add_conv(features, 24, 24)}), 24, 24, 3, 24)});
    }
    g.mark_output(g("DepthToSpace", {g.add_conv(features, 24, 12)}, {{"blocksize", 2}}));
    CHECK(get_arena_bytes(g, {1, 3, 3000, 4000}) <
          std::size_t{12} * 3000 * 4000 * sizeof(float) + (12 << 20));
}

TEST_CASE("random chains equal their nodes, and give the same bits on any number of threads", "[graph][cpu]")
{
    const std::array<Shape, 4> shapes{{{1, 3, 109, 107}, {1, 3, 9, 1301}, {3, 3, 61, 66}, {1, 3, 2203, 5}}};
    std::size_t                group_count = 0;
    for (std::uint32_t seed = 1; seed <= 24; ++seed)
    {
        CAPTURE(seed);
        const RandomChain random(seed);
        Session           session{Model(random.graph)};
        const Feeds       feeds{{"x", generate_random_floats(shapes[seed % shapes.size()], seed)}};
        const auto        run_on = [&](unsigned int count)
        {
            const runtime_fixture::ScopedThreadCount threads(count);
            session.run();
            return to_floats(session.output(0));
        };
        check_run(session, random.graph, feeds);
        group_count += count_depth_first_groups(session.plan());
        CHECK(run_on(1) == run_on(2 + seed % 5));
    }
    CHECK(group_count >= 20);
}
} // namespace arm_compute::test
