#include "tests/unit/graph/GraphFixture.h"

#include <fstream>
#include <sstream>

namespace arm_compute::test
{
TEST_CASE("nodes may be given in any order", "[graph]")
{
    GraphBuilder g;
    g.add_node("Sub", {"b", "a"}, {}, "c");
    g.add_node("Mul", {"a", "a"}, {}, "b");
    g.add_node("Neg", {g.add_f32_input("x", 1)}, {}, "a");
    Session session{Model(g.mark_output("c"))};
    session.set_input("x", Array({2}, Floats{2, 3}));
    session.run();
    CHECK(to_floats(session.output(0)) == Floats{6, 12});
}

TEST_CASE("a cycle is an error that names its nodes and no others", "[graph]")
{
    GraphBuilder g;
    g.nodes = {{"Neg", {"c"}, {"out"}, {}, "after"},
               {"Add", {g.add_f32_input("x"), "c"}, {"a"}, {}, "first"},
               {"Neg", {"a"}, {"b"}, {}, "second"},
               {"Neg", {"b"}, {"c"}, {}, "third"}};
    CHECK_THROWS_WITH(Model(g.mark_output("out")),
                      "the graph has a cycle through the nodes 'third' -> 'first' -> 'second' -> 'third'");
    g.nodes = {{"Neg", {"out"}, {"out"}}};
    CHECK_THROWS_WITH(Model(g), contains_text("'out' -> 'out'"));
}

TEST_CASE("a value that is missing or written twice is named", "[graph]")
{
    GraphBuilder g;
    g.add_f32_input("x");
    CHECK_THROWS_WITH(Model(g), contains_text("no outputs"));
    CHECK_THROWS_WITH(Model(g.mark_output("y")), contains_text("an output of the graph needs 'y'"));
    g.add_node("Add", {"x", "z"}, {}, "y");
    CHECK_THROWS_WITH(Model(g), contains_text("node 'y' (Add) needs 'z'"));
    g.add_node("Neg", {"x"}, {}, "x");
    CHECK_THROWS_WITH(Model(g), contains_text("defines 'x' twice"));
}

TEST_CASE("one error lists every unknown operator, with its nodes", "[graph]")
{
    GraphBuilder g;
    g.nodes = {{"Foo", {g.add_f32_input("x")}, {"a"}, {}, "one"},
               {"com.example.Bar", {"a"}, {"b"}, {}, "two"},
               {"Relu", {"b"}, {"c"}},
               {"LSTM", {"c"}, {"d"}, {}, "three"},
               {"Foo", {"d"}, {"e"}, {}, "four"}};
    g.mark_output("e");
    CHECK(g.unsupported().size() == 3);
    CHECK_THROWS_WITH(Model(g),
                      contains_text("Foo: the operator is not supported (nodes 'one', 'four')") &&
                          contains_text("com.example.Bar: the operator is not supported (node 'two')") &&
                          contains_text("LSTM: the operator is not supported (node 'three')"));
}

TEST_CASE("no attribute, input or output of a node is ignored", "[graph]")
{
    const auto get_unsupported_reason = [](Node node, std::int64_t opset = latest_opset)
    {
        GraphBuilder g;
        g.add_f32_input("x");
        g.nodes = {std::move(node)};
        g.opset = opset;
        return g.mark_output("y").unsupported().at(0);
    };
    CHECK_THAT(get_unsupported_reason({"Relu", {"x"}, {"y"}, {{"alpha", 0.5}}}),
               contains_text("attribute 'alpha' is not supported"));
    CHECK_THAT(get_unsupported_reason({"Elu", {"x"}, {"y"}, {{"alpha", "much"}}}),
               contains_text("'alpha' is of the wrong kind"));
    CHECK_THAT(get_unsupported_reason({"Pad", {"x", "x"}, {"y"}, {{"mode", "mirror"}}}),
               contains_text("'mode' is 'mirror'"));
    CHECK_THAT(get_unsupported_reason({"Concat", {"x"}, {"y"}}), contains_text("'axis' is missing"));
    CHECK_THAT(get_unsupported_reason({"Relu", {"x", "x"}, {"y"}}),
               contains_text("input 1 is not supported"));
    CHECK_THAT(get_unsupported_reason({"Add", {"x", ""}, {"y"}}), contains_text("input 1 is missing"));
    CHECK_THAT(get_unsupported_reason({"MaxPool", {"x"}, {"y", "z"}, {{"kernel_shape", {2, 2}}}}),
               contains_text("output 1 is not supported"));
    CHECK_THAT(get_unsupported_reason({"MaxPool", {"x"}, {"y"}, {{"kernel_shape", {2, 2, 2}}}}),
               contains_text("3 axes"));
    CHECK_THAT(get_unsupported_reason({"Cast", {"x"}, {"y"}, {{"to", 11}}}), contains_text("float64"));
    CHECK_THAT(get_unsupported_reason({"Resize", {"x", "x"}, {"y"}}, 10), contains_text("from opset 11"));
    CHECK_THAT(get_unsupported_reason({"Relu", {"x"}, {"y"}}, latest_opset + 1),
               contains_text("the latest is"));
}

TEST_CASE("Sign keeps its input's type", "[graph]")
{
    GraphBuilder g;
    g.mark_output(g("Sign", {g.add_f32_input("x", 1)}));
    g.mark_output(g("Sign", {g.add_input("n", DataType::S64, {"?"})}));
    Session session{Model(g)};
    set_inputs(session, {{"x", Array({3}, Floats{-0.25f, 0, 7})},
                         {"n", Array({3}, std::vector<std::int64_t>{INT64_MAX, INT64_MIN, 0})}});
    session.run();
    CHECK(to_floats(session.output(0)) == Floats{-1, 0, 1});
    check_close(session.output(1), Array({3}, std::vector<std::int64_t>{1, -1, 0}), 0);
}

TEST_CASE("a copy may step backwards along both axes", "[graph]")
{
    GraphBuilder g;
    g.mark_output(g("Slice", {g.add_f32_input("x", 2), g.add_int64_list({-1, -1}),
                              g.add_int64_list({INT64_MIN, INT64_MIN}), g.add_int64_list({0, 1}),
                              g.add_int64_list({-1, -2})}));
    Session session{Model(g)};
    session.set_input("x", Array({2, 3}, Floats{1, 2, 3, 4, 5, 6}));
    session.run();
    CHECK(to_floats(session.output(0)) == Floats{6, 4, 3, 1});
}

TEST_CASE("a model needs neither the graph nor its constants' memory, which may be misaligned", "[graph]")
{
    const Array weights = generate_random_floats({5, 3});
    const auto  make    = [&](const Array &constant)
    {
        GraphBuilder      g;
        const std::string w = g.add_initializer(constant);
        return g.mark_output(g("MatMul", {g.add_f32_input("x", 2), w}))
            .mark_output(g("Exp", {w}))
            .mark_output(w);
    };
    std::vector<char> bytes(1 + weights.bytes());
    std::copy_n(static_cast<const char *>(weights.data()), weights.bytes(), bytes.begin() + 1);
    Session session{Model(make(Array::borrow(DataType::F32, weights.shape(), bytes.data() + 1)))};
    std::ranges::fill(bytes, 0);
    check_run(session, make(weights), {{"x", generate_random_floats({2, 5})}});
}

TEST_CASE("weights of any size are packed from a misaligned address", "[graph]")
{
    const std::int64_t filters  = GENERATE(1, 7, 19);
    const std::int64_t channels = GENERATE(1, 5);
    const std::int64_t side     = GENERATE(1, 3);
    const Array        weights  = generate_random_floats({filters, channels, side, side});
    const auto         make     = [&](const Array &constant)
    {
        GraphBuilder      g;
        const std::string w         = g.add_initializer(constant);
        const std::string convolved = g("Conv", {g.add_f32_input("x"), w});
        return g.mark_output(g("ConvTranspose", {convolved, w}, {{"strides", Shape{2, 2}}}));
    };
    std::vector<char> bytes(1 + weights.bytes());
    std::copy_n(static_cast<const char *>(weights.data()), weights.bytes(), bytes.begin() + 1);
    Session session{Model(make(Array::borrow(DataType::F32, weights.shape(), bytes.data() + 1)))};
    check_run(session, make(weights), {{"x", generate_random_floats({1, channels, 6, 6})}});
}

TEST_CASE("nodes that take a constant in one packed format share it", "[graph]")
{
    GraphBuilder      g;
    const std::string w = g.add_weights({64, 64});
    g.mark_output(g("MatMul", {g("MatMul", {g.add_f32_input("x", 2), w}), w}));
    CHECK(Model(g).weight_bytes() == 64 * 64 * sizeof(float));
}

TEST_CASE("a very long chain is compiled without deep recursion", "[graph]")
{
    GraphBuilder g;
    std::string  value = g.add_f32_input("x", 1);
    for (int node_index = 0; node_index < 20'000; ++node_index)
    {
        value = g("Neg", {value});
    }
    std::ranges::reverse(g.nodes);
    Session session{Model(g.mark_output(value))};
    session.set_input("x", Array({1}, Floats{3}));
    session.run();
    CHECK(to_floats(session.output(0)) == Floats{3});
}

TEST_CASE("an array checks its size and its type", "[graph]")
{
    CHECK_THROWS_WITH(Array({2, 2}, Floats{1}), contains_text("needs 4 values but was given 1"));
    CHECK_THROWS_WITH(Array::describe(DataType::F32, {-1}), contains_text("extent of -1"));
    CHECK_THROWS_WITH(Array::describe(DataType::F32, Shape(9, 1)), contains_text("9 axes"));
    CHECK_THROWS_WITH(Array::describe(DataType::F32, Shape(3, 1 << 30)), contains_text("over the limit"));
    CHECK_THROWS_WITH(Array({1}, Floats{1}).values<bool>(), contains_text("holds float32, not bool"));
}

TEST_CASE("the manual's list of operators is the table's", "[graph]")
{
    std::string rows;
    for (const OperatorSupport &entry : supported_operators())
    {
        rows += "| " + entry.name + " | " + std::to_string(entry.since) + " | " + entry.limits + " |\n";
    }
    std::ostringstream page;
    page << std::ifstream(TIDEPOOL_DOCS "/operators.md").rdbuf();
    INFO("docs/operators.md must end with these rows:\n" << rows);
    CHECK(page.str().ends_with("|---|--:|---|\n" + rows));
}
} // namespace arm_compute::test
