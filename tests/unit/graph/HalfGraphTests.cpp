// Float16 graphs, and float32 ones with Precision::Float16.
#include "tests/unit/graph/GraphFixture.h"

#include <cmath>
#include <limits>

namespace arm_compute::test
{
namespace
{
constexpr int onnx_float   = 1;
constexpr int onnx_int64   = 7;
constexpr int onnx_float16 = 10;

constexpr Optimizations in_float16{.precision = Precision::Float16};

/// It has a batch normalization to fold, a residual to fuse, and values that a chain could keep in rings.
GraphBuilder make_small_classifier()
{
    GraphBuilder      g;
    const std::string first      = g.add_conv(g.add_f32_input("x"), 3, 8);
    const std::string normalized = g("BatchNormalization", {first, g.add_weights({8}), g.add_weights({8}),
                                                            g.add_weights({8}), g.add_weights({8}, 1, 2)});
    const std::string wide =
        g.add_clip(g.add_conv(g.add_clip(g.add_conv(normalized, 8, 48, 1)), 48, 48, 3, 48));
    const std::string pooled = g("GlobalAveragePool", {g("Add", {g.add_conv(wide, 48, 8, 1), normalized})});
    g.mark_output(g("Softmax", {g("MatMul", {g("Flatten", {pooled}), g.add_weights({8, 256})})}));
    return g;
}

/// Each node is a kernel of the library's own, so that these tests build few programs.
Optimizations disable_kernel_generation(Optimizations optimizations = {})
{
    optimizations.kernel_generation = false;
    return optimizations;
}

Array compute_first_output(const Model &model, const Feeds &feeds)
{
    Session session(model);
    set_inputs(session, feeds);
    session.run();
    const Array &output = session.output(0);
    return {output.shape(), to_floats(output)};
}
} // namespace

TEST_CASE("a float16 graph gives F16 values that are close to the float32 result, at any shape",
          "[graph][half]")
{
    const GraphBuilder floats = make_small_classifier();
    Session            session(Model(to_fp16(floats), get_test_device(), disable_kernel_generation()));
    for (const Shape &shape : {Shape{1, 3, 9, 7}, Shape{2, 3, 4, 13}})
    {
        const Array image = generate_random_floats(shape);
        session.set_input("x", to_fp16(image));
        session.run();
        check_close(session.output(0), to_fp16(compute_first_output(Model(floats), {{"x", image}})),
                    fp16_graph_tolerance);
    }
    CHECK_THROWS_WITH(session.set_input("x", generate_random_floats({1, 3, 9, 7})),
                      contains_text("must be float16"));
}

TEST_CASE("on the CPU a float16 graph is the float32 one between two casts", "[graph][half][cpu]")
{
    const auto operations = [](const Graph &graph)
    {
        Session session{Model(graph)};
        session.set_input("x", Array::describe(graph.inputs.front().type, {1, 3, 500, 500}));
        return get_operation_names(session.plan());
    };
    Names expected = operations(make_small_classifier());
    CHECK_THAT(expected.front(), contains_text(" > "));
    expected.insert(expected.begin(), "Cast");
    expected.emplace_back("Cast");
    CHECK(operations(to_fp16(make_small_classifier())) == expected);
}

TEST_CASE("GELU is recognized with its constants rounded to float16", "[graph][half][cpu]")
{
    GraphBuilder      g;
    const std::string x = g.add_f32_input("x", 1);
    const std::string cubic =
        g("Add", {x, g("Mul", {g("Pow", {x, g.add_scalar(3)}), g.add_scalar(0.044715f)})});
    const std::string odd = GENERATE(true, false) ? g("Erf", {g("Div", {x, g.add_scalar(1.4142135f)})})
                                                  : g("Tanh", {g("Mul", {cubic, g.add_scalar(0.7978846f)})});
    g.mark_output(g("Mul", {g("Mul", {x, g.add_scalar(0.5f)}), g("Add", {odd, g.add_scalar(1)})}));

    const Graph graph = to_fp16(g);
    Session     session{Model(graph)};
    check_run(session, graph, {{x, to_fp16(generate_random_floats({50}))}}, fp16_graph_tolerance);
    CHECK(get_operation_names(session.plan()) == Names{"Cast", "Gelu", "Cast"});
}

TEST_CASE("a cast to float16 rounds, even if the graph goes on in float32", "[graph][half]")
{
    GraphBuilder      g;
    const std::string x    = g.add_f32_input("x", 1);
    const std::string like = g.add_initializer(to_fp16(Array({}, Floats{0})));
    const std::string fp16_value =
        GENERATE(true, false) ? g("Cast", {x}, {{"to", onnx_float16}}) : g("CastLike", {x, like});
    g.mark_output(g("Sub", {x, g("Cast", {fp16_value}, {{"to", onnx_float}})})).mark_output(fp16_value);

    Session session(Model(g, get_test_device(), GENERATE(Optimizations(), Optimizations::none())));
    session.set_input("x", Array({4}, Floats{2049, 2051, 0.25f, 1e5f}));
    session.run();
    CHECK(to_floats(session.output(0)) == Floats{1, -1, 0, -INFINITY});
    CHECK(session.output(1).type() == DataType::F16);
    CHECK(to_floats(session.output(1)) == Floats{2048, 2052, 0.25f, INFINITY});
}

TEST_CASE("every kind of node takes float16, with casts where it has no F16 implementation", "[graph][half]")
{
    GraphBuilder      g;
    const std::string x = g.add_f32_input("x");
    const std::string y = g("Neg", {x});
    g.nodes.push_back({"TopK", {y, g.add_int64_list({2})}, {"best", "indices"}});
    g.nodes.push_back({"LayerNormalization", {y, g.add_weights({5})}, {"standard", "mean"}});
    g.add_persistent("total", generate_random_floats({1, 4, 3, 5}, 1), "sum");
    g.add_node("Add", {"total", x}, {}, "sum");
    for (const std::string &output : Names{
             "best",
             "indices",
             "standard",
             "mean",
             "sum",
             x,
             g.add_weights({2}),
             g("LayerNormalization", {y, g.add_weights({5}), g.add_weights({5})}),
             g("InstanceNormalization", {y, g.add_weights({4}), g.add_weights({4})}),
             g("ConvTranspose", {y, g.add_weights({4, 2, 2, 2})}),
             g("Resize", {y, "", "", g.add_int64_list({1, 4, 4, 7})}, {{"mode", "linear"}}),
             g("Where", {g("Less", {y, g.add_scalar(0)}), x, y}),
             g("Pow", {y, g.add_int64_list({3})}),
             g("CumSum", {y, g.add_int64_list({1})}),
             g("Gather", {y, g.add_int64_list({-1, 2})}, {{"axis", 1}}),
             g("Pad", {y, g.add_int64_list({0, 0, 1, 2, 0, 0, 1, -1}), g.add_scalar(0.5f)}),
             g("Trilu", {g("Concat", {x, g("Transpose", {y}, {{"perm", {0, 1, 2, 3}}})}, {{"axis", 2}})}),
             g("Reshape", {x, g("Shape", {y})}),
             g("Cast", {g("Mul", {y, g.add_scalar(8)})}, {{"to", onnx_int64}}),
             // Its residual is broadcast, so it runs as its fallback.
             g("Add", {g.add_conv(y, 4, 4, 1), g("ReduceMax", {x, g.add_int64_list({2, 3})})}),
         })
    {
        g.mark_output(output);
    }
    const Graph graph = to_fp16(g);
    Session     session(Model(graph, get_test_device(), disable_kernel_generation()));
    check_run(session, graph, {{"x", to_fp16(generate_random_floats({1, 4, 3, 5}))}}, fp16_graph_tolerance);
    for (std::size_t output = 0; output < graph.outputs.size(); ++output)
    {
        const std::string &name = graph.outputs[output].name;
        CAPTURE(name);
        CHECK((session.output(output).type() == DataType::F32) == (name == "mean"));
    }
    CHECK(to_floats(session.persistent("total")) == to_floats(session.output("sum")));
}

TEST_CASE("on OpenCL float16 takes half of the memory, and on the CPU the precision changes nothing",
          "[graph][half]")
{
    const GraphBuilder g = make_small_classifier();
    const Feeds        feeds{{"x", generate_random_floats({1, 3, 16, 16})}};
    const Model        f32_model(g, get_test_device(), disable_kernel_generation());
    const Model        fp16_model(g, get_test_device(), disable_kernel_generation(in_float16));
    if (get_test_device() == Device::Cpu)
    {
        CHECK(to_floats(compute_first_output(fp16_model, feeds)) ==
              to_floats(compute_first_output(f32_model, feeds)));
        return;
    }
    Session session(fp16_model);
    check_run(session, g, feeds, fp16_graph_tolerance);

    const auto arena_bytes = [](const Model &model)
    {
        Session sized(model);
        sized.set_input("x", Array::describe(model.inputs().front().type, {1, 3, 64, 64}));
        return sized.reshape().arena_bytes;
    };
    for (const Model &model : {fp16_model, Model(to_fp16(g), get_test_device(), disable_kernel_generation())})
    {
        CHECK(model.weight_bytes() < f32_model.weight_bytes() * 0.6);
        CHECK(arena_bytes(model) < arena_bytes(f32_model) * 0.6);
    }
}

TEST_CASE("Precision::Float16 keeps shapes exact, and constants within its range", "[graph][half]")
{
    GraphBuilder      g;
    const std::string x = g.add_f32_input("x", 1);
    const std::string length =
        g("Add", {g("Cast", {g("Shape", {x})}, {{"to", onnx_float}}), g.add_scalar(2998)});
    g.mark_output(g("Expand", {g.add_scalar(1), g("Cast", {length}, {{"to", onnx_int64}})}));
    g.mark_output(g("Softmax", {g("Mul", {x, g.add_scalar(std::numeric_limits<float>::lowest())})}));
    g.mark_output(g("Div", {x, g("Add", {x, g.add_scalar(1e-12f)})}));

    Session session(Model(g, get_test_device(), disable_kernel_generation(in_float16)));
    session.set_input("x", Array({3}, Floats{0, 1, 0}));
    session.run();
    CHECK(session.output(0).shape() == Shape{3001});
    CHECK(to_floats(session.output(1)) == Floats{0.5f, 0, 0.5f});
    CHECK(to_floats(session.output(2)) == Floats{0, 1, 0});
}

TEST_CASE("Precision::Float16 saturates finite inputs, and keeps infinities and explicit casts",
          "[graph][half]")
{
    constexpr float   infinity = std::numeric_limits<float>::infinity();
    GraphBuilder      g;
    const std::string mask = g.add_f32_input("mask", 2);
    g.mark_output(g("Softmax", {g("Add", {g.add_f32_input("scores", 2), mask})}));
    g.mark_output(g("Neg", {mask}));
    g.mark_output(g("Cast", {mask}, {{"to", onnx_float16}}));

    const bool generates_kernels = GENERATE(true, false);
    Session    session(
        Model(g, get_test_device(), generates_kernels ? in_float16 : disable_kernel_generation(in_float16)));
    session.set_input("scores", Array({3, 2}, Floats(6, 1)));
    session.set_input("mask", Array({3, 2}, Floats{-1e9f, -1e9f, 0, -1e9f, -infinity, 0}));
    session.run();
    CHECK(to_floats(session.output(0)) == Floats{0.5f, 0.5f, 1, 0, 0, 1});
    const float large = get_test_device() == Device::Cpu ? 1e9f : half::highest;
    CHECK(to_floats(session.output(1)) == Floats{large, large, 0, large, infinity, 0});
    CHECK(to_floats(session.output(2)) == Floats{-infinity, -infinity, 0, -infinity, -infinity, 0});
}
} // namespace arm_compute::test
