#include "src/graph/lowering/Lowering.h"
#include "tests/unit/graph/GraphFixture.h"

namespace arm_compute::test
{
namespace
{
/// A graph of one node named "node", whose inputs have `types` and are vectors of any length.
GraphBuilder make_typed_node(const std::string &operation, const std::vector<DataType> &types,
                             const Attributes &attributes = {})
{
    GraphBuilder g;
    Names        input_names;
    for (const DataType type : types)
    {
        input_names.push_back(g.add_input("input" + std::to_string(input_names.size()), type, {"length"}));
    }
    g.nodes.push_back({operation, input_names, {"y"}, attributes, "node"});
    return g.mark_output("y");
}

DataType get_output_type(const Graph &graph)
{
    const IrGraph ir = lower(graph).ir;
    return ir.values[ir.outputs.front()].type;
}
} // namespace

TEST_CASE("an operator on an unsupported type is reported at load", "[graph][types]")
{
    using enum DataType;
    const auto check_rejected = [](const GraphBuilder &g, const std::string &reason)
    {
        REQUIRE(g.unsupported().size() == 1);
        CHECK_THAT(g.unsupported().front(), contains_text(reason) && contains_text("(node 'node')"));
        CHECK_THROWS_WITH(Model(g), contains_text(reason));
    };
    check_rejected(make_typed_node("Relu", {S32}), "Relu: the type of input is S32 but must be F32 or F16");
    check_rejected(make_typed_node("MatMul", {S64, S64}), "MatMul: the type of a is S64");
    check_rejected(make_typed_node("Add", {F32, S32}), "input2 is S32 but that of input1 is F32");
    check_rejected(make_typed_node("Concat", {F32, S64}, {{"axis", 0}}), "input 1 is S64");
    check_rejected(make_typed_node("Gather", {F32, F32}), "the type of indices is F32");
    check_rejected(make_typed_node("Reshape", {F32, F32}), "the type of a parameter is F32");
    check_rejected(make_typed_node("CumSum", {BOOL, S64}), "CumSum: the type of input is BOOL");
}

TEST_CASE("a type error is found behind other nodes, and is reported once", "[graph][types]")
{
    GraphBuilder      g;
    const std::string indices = g("ArgMax", {g.add_f32_input("x", 2)});
    g.mark_output(g("Sqrt", {g("Softmax", {g("Transpose", {indices})})}));
    REQUIRE(g.unsupported().size() == 1);
    CHECK_THAT(g.unsupported().front(), contains_text("Softmax: the type of input is S64"));
}

TEST_CASE("the types of a node that no output needs do not matter", "[graph][types]")
{
    GraphBuilder      g;
    const std::string x = g.add_f32_input("x", 1);
    g("Relu", {g("Shape", {x})});
    g.mark_output(g("Neg", {x}));
    CHECK(g.unsupported().empty());
    CHECK(get_operation_names(check_and_get_plan(g, {{"x", generate_random_floats({5})}})) == Names{"Neg"});
}

TEST_CASE("a persistent value that changes its type is rejected at load", "[graph][types]")
{
    GraphBuilder g;
    g.add_persistent("state", Array({1}, Floats{0}), "next");
    g.add_node("Shape", {"state"}, {}, "next");
    CHECK_THROWS_WITH(Model(g), contains_text("persistent value 'state' is float32, but 'next'"));
}

TEST_CASE("an F16 graph's values have the types that ONNX gives them", "[graph][types]")
{
    using enum DataType;
    CHECK(get_output_type(make_typed_node("CumSum", {F16, S64})) == F16);
    CHECK(get_output_type(make_typed_node("Less", {F16, F16})) == BOOL);
    CHECK(get_output_type(make_typed_node("Where", {BOOL, F16, F16})) == F16);
    CHECK(get_output_type(make_typed_node("Pow", {F16, F32})) == F16);
    CHECK(get_output_type(make_typed_node("Cast", {F16}, {{"to", 1}})) == F32);
    CHECK(get_output_type(make_typed_node("CastLike", {F32, F16})) == F16);
    CHECK(get_output_type(make_typed_node("DequantizeLinear", {U8, F16})) == F16);
    CHECK(get_output_type(make_typed_node("QuantizeLinear", {F16, F16, S8})) == S8);
}

TEST_CASE("the CPU keeps F16 weights in F16, with the results of F32 ones", "[graph][cpu][types]")
{
    GraphBuilder      g;
    const std::string features = g.add_conv(g("Relu", {g.add_conv(g.add_f32_input("x"), 16, 64)}), 64, 32, 1);
    g.mark_output(features);
    g.mark_output(
        g("MatMul", {g("Flatten", {g("GlobalAveragePool", {features})}), g.add_weights({32, 256})}));
    const Graph fp16_graph = to_fp16(g);

    // The same computation in F32, on weights and inputs that have been rounded to F16.
    for (Constant &constant : g.constants)
    {
        constant.array = Array(constant.array.shape(), to_floats(to_fp16(constant.array)));
    }
    const Model fp16_model(fp16_graph);
    const Model fp32_model(g);
    CHECK(fp16_model.weight_bytes() < fp32_model.weight_bytes() * 6 / 10);

    // The large image runs depth-first.
    for (const std::int64_t side : {5, 120})
    {
        const Array image = to_fp16(generate_random_floats({1, 16, side, side}));
        Session     fp16_session(fp16_model);
        Session     fp32_session(fp32_model);
        fp16_session.set_input("x", image);
        fp32_session.set_input("x", Array(image.shape(), to_floats(image)));
        fp16_session.run();
        fp32_session.run();
        for (const std::size_t output : {0, 1})
        {
            CHECK(
                (to_floats(fp16_session.output(output)) == to_floats(to_fp16(fp32_session.output(output)))));
        }
    }
}
} // namespace arm_compute::test
