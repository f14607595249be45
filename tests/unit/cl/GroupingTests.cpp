// The graph's use of generated kernels.
#include "src/core/operators/FusedGroup.h"
#include "src/graph/compile/Compile.h"
#include "src/graph/lowering/Lowering.h"
#include "tests/fixtures/Random.h"
#include "tests/unit/cl/SketchFixture.h"
#include "tests/unit/graph/GraphFixture.h"

namespace arm_compute::test
{
namespace
{
Names list_kernels(const Graph &graph, const Feeds &feeds)
{
    Session session{Model(graph, Device::OpenCl)};
    check_run(session, graph, feeds);
    return get_operation_names(session.plan());
}

/// Mostly elementwise, with many long edges, and with nodes that no group can hold.
GraphBuilder make_random_graph(Random &random)
{
    GraphBuilder g;
    Names        values{g.add_f32_input("x")};
    for (int count = random.uniform_int(5, 120); count > 0; --count)
    {
        const int         kind  = random.uniform_int(0, 9);
        const std::string first = random.uniform_bool() ? values.back() : random.choose(values);
        values.push_back(kind == 0   ? g("Softmax", {first})
                         : kind == 1 ? g("MaxPool", {first}, {{"kernel_shape", {1, 1}}})
                         : kind == 2 ? g("Tanh", {first})
                         : kind <= 5 ? g("Mul", {first, g.add_weights({1})})
                                     : g("Add", {first, random.choose(values)}));
        if (count == 1 || random.uniform_int(0, 5) == 0)
        {
            g.mark_output(values.back());
        }
    }
    return g;
}
} // namespace

TEST_CASE("a graph's elementwise nodes join the kernel before them", "[cl][fusion]")
{
    GraphBuilder      g;
    const std::string x        = g.add_f32_input("x");
    const std::string features = g.add_conv(g.add_conv(x, 64, 4, 1), 4, 4, 3, 4);
    const std::string positive = g("Less", {g.add_scalar(0), features});
    g.mark_output(positive).mark_output(
        g("Where", {positive, g("Sqrt", {g("Abs", {features})}), g("Exp", {features})}));
    CHECK(list_kernels(g, {{"x", generate_random_floats({2, 64, 5, 3})}}) ==
          Names{"Conv", "Conv+Less+Abs+Sqrt+Exp+Where"});

    Optimizations separate;
    separate.kernel_generation = false;
    separate.depth_first       = false;
    Session session{Model(g, Device::OpenCl, separate)};
    set_inputs(session, {{"x", generate_random_floats({2, 64, 5, 3})}});
    CHECK(session.plan().nodes.size() == 7);
}

TEST_CASE("a deconvolution, a resize and a matrix-vector product are fusion roots too", "[cl][fusion]")
{
    GraphBuilder      g;
    const std::string x      = g.add_input("x", DataType::F32, {"n", 4, "h", 6});
    const auto        finish = [&](const std::string &value)
    { g.mark_output(g("Neg", {g("Div", {value, g.add_weights({1}, 1, 2)})})); };
    finish(g("ConvTranspose", {x, g.add_weights({4, 3, 2, 2})}, {{"strides", {2, 2}}, {"group", 2}}));
    finish(g("Resize", {x, "", g.add_initializer(Array({4}, Floats{1, 1, 2, 1}))}, {{"mode", "linear"}}));
    finish(g("MatMul", {x, g.add_weights({6})}));
    CHECK(list_kernels(g, {{"x", generate_random_floats({2, 4, 3, 6})}}).size() == 3);
}

TEST_CASE("a group falls back to its nodes at shapes that one kernel does not support", "[cl][fusion]")
{
    GraphBuilder      g;
    const std::string negated = g("Neg", {g.add_f32_input("x", 2)});
    g.mark_output(g("Add", {negated, g.add_f32_input("y", 2)}))
        .mark_output(g("Mul", {negated, g.add_f32_input("z", 2)}));
    Session    session{Model(g, Device::OpenCl)};
    const auto count_kernels_at = [&](const Shape &x, const Shape &y, const Shape &z)
    {
        check_run(session, g,
                  {{"x", generate_random_floats(x)},
                   {"y", generate_random_floats(y, 1)},
                   {"z", generate_random_floats(z, 2)}});
        return session.plan().nodes.size();
    };
    CHECK(count_kernels_at({3, 5}, {3, 5}, {3, 5}) == 1);
    CHECK(count_kernels_at({1, 5}, {1, 1}, {7, 5}) == 1);
    CHECK(count_kernels_at({1, 1}, {4, 1}, {1, 6}) == 3);
    CHECK(count_kernels_at({1, 5}, {1, 5}, {0, 5}) == 2);
    CHECK(count_kernels_at({2, 2}, {2, 2}, {2, 2}) == 1);
}

TEST_CASE("a group of a grouped convolution stores a smaller output of lower rank", "[cl][fusion]")
{
    // Each Softmax keeps its neighbours' values in the arena.
    GraphBuilder      g;
    const std::string image   = g("Softmax", {g.add_input("x", DataType::F32, {"n", 6, "h", "w"})});
    const std::string gate    = g("Abs", {g.add_input("gate", DataType::F32, {"c", "y", "x"})});
    const std::string gated   = g("Div", {g.add_conv(image, 6, 6, 3, 2), g("Exp", {gate})});
    const std::string side    = g("Softmax", {image});
    const std::string reduced = g("Sub", {gated, side});
    g.mark_output(g("Softmax", {gate})).mark_output(g("Softmax", {reduced}));
    Session session{Model(g, Device::OpenCl)};
    for (const Shape &shape : {Shape{6, 1, 3}, Shape{1, 5, 1}})
    {
        check_run(session, g,
                  {{"x", generate_random_floats({2, 6, 5, 3})}, {"gate", generate_random_floats(shape, 1)}});
        CHECK(session.plan().nodes.size() == 5);
    }
}

TEST_CASE("grouping makes no cycle, loses no node, and keeps within the limit on arguments", "[cl][fusion]")
{
    Random      random;
    std::size_t largest = 0;
    for (int trial = 0; trial < 200; ++trial)
    {
        GraphBuilder  g = make_random_graph(random);
        CompiledModel model(get_opencl_backend(), {});
        model.inputs = g.inputs;
        model.ir     = lower(g).ir;
        store_constants(model);
        renumber_in_order(model);
        const IrGraph &ir    = model.ir;
        std::size_t    steps = ir.nodes.size();
        fuse_kernels(model);

        std::vector<bool> is_ready(ir.values.size());
        is_ready[ir.inputs.front()] = true;
        for (const IrNode &node : ir.nodes)
        {
            REQUIRE(std::ranges::all_of(
                node.inputs, [&](ValueId input)
                { return input == no_value || is_ready[input] || ir.find_constant(input) != nullptr; }));
            std::ranges::for_each(node.outputs, [&](ValueId output)
                                  { is_ready[output != no_value ? output : ir.inputs.front()] = true; });
            steps -= std::max<std::size_t>(node.fallback.size(), 1);
            if (const auto *group = node.as<ops::FusedGroup>())
            {
                REQUIRE(
                    group->side_inputs + group->outputs.size() <=
                    gpu::get_max_fused_tensors(gpu::as_cl_context(*model.backend), group->root.has_value()));
                largest = std::max(largest, group->members.size());
            }
        }
        REQUIRE(steps == 0);
    }
    CHECK(largest > 16);
}
} // namespace arm_compute::test
