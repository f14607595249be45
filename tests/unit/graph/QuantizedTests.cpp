// Quantized graphs run on integers, and give what their nodes would one by one.

#include "tests/unit/graph/GraphFixture.h"

#include <random>

namespace arm_compute::test
{
namespace
{
template <typename T>
Array generate_random_integers(const Shape &shape, int low, int high)
{
    std::vector<T> values(Array::describe(data_type_of<T>(), shape).size());
    std::mt19937   random(values.size());
    std::ranges::generate(values, [&]
                          { return static_cast<T>(low + static_cast<int>(random() % (high - low + 1))); });
    return {shape, values};
}

/// With scales that are powers of two, the float nodes are exact too.
struct QuantizedFixture
{
    std::string add_zero_point(std::uint8_t value)
    {
        return g.add_initializer(Array({}, std::vector{value}));
    }
    std::string add_quantize(const std::string &value, float scale, std::uint8_t zero_point)
    {
        return g("QuantizeLinear", {value, g.add_scalar(scale), add_zero_point(zero_point)});
    }
    std::string add_dequantize(const std::string &value, float scale, std::uint8_t zero_point)
    {
        return g("DequantizeLinear", {value, g.add_scalar(scale), add_zero_point(zero_point)});
    }
    std::string add_qdq(const std::string &value, float scale = 1.0F / 16, std::uint8_t zero_point = 120)
    {
        return add_dequantize(add_quantize(value, scale, zero_point), scale, zero_point);
    }

    std::string add_channel_scales(std::int64_t channels, float largest)
    {
        Floats scales(channels);
        std::ranges::generate(scales, [&, next = 0]() mutable
                              { return largest / static_cast<float>(1 << next++ % 3); });
        return g.add_initializer(Array({channels}, scales));
    }

    std::string add_quantized_weights(const Shape &shape, std::int64_t axis = 0)
    {
        return g("DequantizeLinear",
                 {g.add_initializer(generate_random_integers<std::int8_t>(shape, -128, 127)),
                  add_channel_scales(shape[axis], 1.0F / 512)},
                 {{"axis", axis}});
    }

    /// For an input with a scale of 1/16.
    std::string add_biases(std::int64_t channels)
    {
        return g("DequantizeLinear",
                 {g.add_initializer(generate_random_integers<std::int32_t>({channels}, -9000, 9000)),
                  add_channel_scales(channels, 1.0F / 8192)},
                 {{"axis", 0}});
    }

    std::string add_quantized_conv(const std::string &image, std::int64_t input_channels,
                                   std::int64_t output_channels, std::int64_t kernel, std::int64_t groups = 1)
    {
        return g("Conv",
                 {image, add_quantized_weights({output_channels, input_channels / groups, kernel, kernel}),
                  add_biases(output_channels)},
                 {{"pads", std::vector<std::int64_t>(4, kernel / 2)}, {"group", groups}});
    }

    Names run_and_get_operations(const Shape &shape)
    {
        Optimizations optimizations;
        optimizations.kernel_generation = false;
        return get_operation_names(
            check_and_get_plan(g, {{"x", generate_random_floats(shape, 0, -4, 4)}}, optimizations));
    }

    GraphBuilder g;
};
} // namespace

TEST_CASE_METHOD(QuantizedFixture, "a network between conversions runs on integers from end to end",
                 "[graph][quantized]")
{
    const std::string stem = add_qdq(g("Relu", {add_quantized_conv(add_qdq(g.add_f32_input("x")), 3, 8, 3)}));
    const std::string depthwise = add_qdq(g.add_clip(add_quantized_conv(stem, 8, 8, 3, 8), 0, 6));
    const std::string sum =
        add_qdq(g("Add", {add_qdq(add_quantized_conv(depthwise, 8, 8, 1), 1.0F / 8, 100), stem}));
    const std::string gated  = add_qdq(g("Mul", {sum, add_qdq(g("Sigmoid", {sum}), 1.0F / 256, 0)}));
    const std::string pooled = add_qdq(
        g("MaxPool", {gated},
          {{"kernel_shape", std::vector<std::int64_t>{2, 2}}, {"strides", std::vector<std::int64_t>{2, 2}}}));
    const std::string row = add_qdq(g("Flatten", {add_qdq(g("GlobalAveragePool", {pooled}))}));
    g.mark_output(add_qdq(g("Softmax", {add_qdq(g("Gemm", {row, add_quantized_weights({5, 8}), add_biases(5)},
                                                  {{"transB", 1}}))}),
                          1.0F / 256, 0));

    const Names expected{"QuantizeLinear", "ConvInteger",    "ConvInteger",
                         "ConvInteger",    "AddInteger",     "SigmoidInteger",
                         "MulInteger",     "MaxPoolInteger", "GlobalAveragePoolInteger",
                         "GemmInteger",    "SoftmaxInteger", "DequantizeLinear"};
    CHECK(run_and_get_operations({2, 3, 8, 16}) == expected);
    CHECK(run_and_get_operations({1, 3, 5, 4}) == expected);
}

TEST_CASE_METHOD(QuantizedFixture, "an integer MatMul with no conversion after it writes floats",
                 "[graph][quantized]")
{
    const std::string rows = add_qdq(g.add_f32_input("x", 3));
    g.mark_output(
        g("Tanh", {g("Add", {g("MatMul", {rows, add_quantized_weights({19, 7}, 1)}), g.add_weights({7})})}));
    g.mark_output(
        g("MatMul", {rows, g("Transpose", {rows}, {{"perm", std::vector<std::int64_t>{0, 2, 1}}})}));
    CHECK(run_and_get_operations({2, 5, 19}) ==
          Names{"QuantizeLinear", "MatMulInteger+Add+Tanh", "MatMulInteger"});
}

TEST_CASE_METHOD(QuantizedFixture, "a concatenation requantizes only the inputs that differ",
                 "[graph][quantized]")
{
    const std::string x = g.add_f32_input("x", 2);
    g.mark_output(add_quantize(g("Concat", {add_qdq(x), add_qdq(x, 0.25F, 7)}, {{"axis", 1}}), 0.25F, 7));
    CHECK(std::ranges::count(run_and_get_operations({3, 5}), "ConcatInteger") == 1);
}

TEST_CASE_METHOD(QuantizedFixture, "a quantized mean over another rank than an image's falls back to floats",
                 "[graph][quantized]")
{
    g.mark_output(add_qdq(g("GlobalAveragePool", {add_qdq(g.add_f32_input("x", 3))})));
    CHECK(std::ranges::count(run_and_get_operations({2, 3, 8}), "GlobalAveragePool") == 1);
}

TEST_CASE_METHOD(QuantizedFixture, "the fallback of a quantized mean keeps what it reads",
                 "[graph][quantized]")
{
    const std::string scale           = g.add_scalar(0.25F);
    const std::string zero_point_name = add_zero_point(120);
    const auto        converted       = [&](const std::string &value)
    {
        return g("DequantizeLinear",
                 {g("QuantizeLinear", {value, scale, zero_point_name}), scale, zero_point_name});
    };
    const std::string transposed =
        g("Transpose", {converted(g.add_f32_input("x", 3))}, {{"perm", std::vector<std::int64_t>{0, 2, 1}}});
    const std::string other_scale = g.add_scalar(0.5F);
    g.mark_output(
        g("QuantizeLinear", {g("GlobalAveragePool", {converted(transposed)}), other_scale, zero_point_name}));
    g.mark_output(g("Abs", {g("DequantizeLinear", {add_zero_point(3), other_scale, zero_point_name})}));
    CHECK(std::ranges::count(run_and_get_operations({2, 8, 3}), "GlobalAveragePool") == 1);
}

TEST_CASE_METHOD(QuantizedFixture, "a float bias is not rounded to a coarse accumulator scale",
                 "[graph][quantized]")
{
    const std::string filters =
        add_dequantize(g.add_initializer(generate_random_integers<std::uint8_t>({2, 1, 1, 1}, 1, 2)), 1, 0);
    const std::string accumulators = g("Conv", {add_qdq(g.add_f32_input("x"), 1), filters,
                                                g.add_initializer(Array({2}, Floats{0.375F, -0.25F}))});
    g.mark_output(GENERATE(true, false) ? add_quantize(accumulators, 0.125F, 128) : accumulators);
    CHECK(std::ranges::count(run_and_get_operations({1, 1, 3, 3}), "ConvInteger") == 1);
}

TEST_CASE_METHOD(QuantizedFixture, "a MatMul whose accumulators could wrap stays in float",
                 "[graph][quantized]")
{
    const std::string matrix =
        add_dequantize(g.add_initializer(generate_random_integers<std::uint8_t>({40'000, 1}, 0, 1)), 1, 0);
    g.mark_output(g("MatMul", {add_qdq(g.add_f32_input("x", 2), 1, 0), matrix}));
    CHECK(run_and_get_operations({1, 40'000}).back() == "MatMul");
}

TEST_CASE_METHOD(QuantizedFixture,
                 "an accumulator of 0 gives the zero point even if the multiplier overflows",
                 "[graph][quantized]")
{
    const std::string huge   = g.add_scalar(1e30F);
    const std::string matrix = g.add_initializer(generate_random_integers<std::uint8_t>({3, 1}, 7, 7));
    g.mark_output(
        g("QLinearMatMul", {add_quantize(g.add_f32_input("x", 2), 1, 9), huge, add_zero_point(9), matrix,
                            huge, add_zero_point(7), g.add_scalar(1), add_zero_point(128)}));
    Session session{Model(g, get_test_device())};
    set_inputs(session, {{"x", generate_random_floats({1, 3})}});
    session.run();
    check_close(session.output(0), Array({1, 1}, std::vector<std::uint8_t>{128}));
}

TEST_CASE_METHOD(QuantizedFixture, "Precision::Float16 leaves scaled accumulators in float32",
                 "[graph][quantized]")
{
    g.nodes.push_back({"DynamicQuantizeLinear", {g.add_f32_input("x", 2)}, {"bytes", "scale", "zero"}});
    const std::string accumulators = g("MatMulInteger", {"bytes", g("Transpose", {"bytes"}), "zero", "zero"});
    g.mark_output(g("Mul", {g("Cast", {accumulators}, {{"to", 1}}), g("Mul", {"scale", "scale"})}));
    Session session{Model(g, get_test_device(), {.precision = Precision::Float16})};
    check_run(session, g, {{"x", generate_random_floats({3, 64}, 0, 0, 0.1F)}}, fp16_graph_tolerance);
}

TEST_CASE_METHOD(QuantizedFixture, "a quantized table stays in 8 bits", "[graph][quantized]")
{
    const std::string table = add_dequantize(
        g.add_initializer(generate_random_integers<std::uint8_t>({1000, 64}, 0, 255)), 0.5F, 9);
    g.mark_output(g("Gather", {table, g("Cast", {g.add_f32_input("x", 1)}, {{"to", 7}})}));
    run_and_get_operations({5});
    CHECK(Model(g).weight_bytes() < 70'000);
}

TEST_CASE_METHOD(QuantizedFixture,
                 "a quantized 1x1 depthwise convolution overwrites only an input that is quantized alike",
                 "[graph][quantized]")
{
    const bool has_same_quantization = GENERATE(true, false);
    g.mark_output(add_qdq(
        add_quantized_conv(add_qdq(add_quantized_conv(add_qdq(g.add_f32_input("x")), 4, 4, 3)), 4, 4, 1, 4),
        has_same_quantization ? 1.0F / 16 : 1.0F / 8));
    CHECK(get_arena_buffers(check_and_get_plan(g, {{"x", generate_random_floats({1, 4, 5, 6})}})).size() ==
          (has_same_quantization ? 2 : 3));
}

TEST_CASE_METHOD(QuantizedFixture,
                 "a dynamically quantized Conv or MatMul fuses its scales, biases and activation",
                 "[graph][quantized]")
{
    const bool is_convolution = GENERATE(true, false);
    g.nodes.push_back({"DynamicQuantizeLinear", {g.add_f32_input("x")}, {"bytes", "scale", "zero"}});
    const std::string filters = g.add_initializer(
        generate_random_integers<std::uint8_t>(is_convolution ? Shape{6, 3, 3, 3} : Shape{8, 6}, 0, 255));
    const std::string accumulators =
        g(is_convolution ? "ConvInteger" : "MatMulInteger", {"bytes", filters, "zero", add_zero_point(131)});
    const std::string scales =
        g("Mul", {"scale", is_convolution ? g.add_scalar(0.01F) : add_channel_scales(6, 0.01F)});
    g.mark_output(g("Relu", {g("Add", {g("Mul", {g("Cast", {accumulators}, {{"to", 1}}), scales}),
                                       g.add_weights(is_convolution ? Shape{1, 6, 1, 1} : Shape{6})})}));
    CHECK(run_and_get_operations({2, 3, 5, 8}).back() ==
          std::string(is_convolution ? "ConvInteger" : "MatMulInteger") + "+Cast+Mul+Add+Relu");
}

TEST_CASE_METHOD(QuantizedFixture, "ONNX Runtime's own quantized operators run on integers",
                 "[graph][quantized]")
{
    const std::string scale           = g.add_scalar(1.0F / 16);
    const std::string zero_point_name = add_zero_point(120);
    const std::string bytes           = g("QuantizeLinear", {g.add_f32_input("x"), scale, zero_point_name});
    const std::string gate = g("com.microsoft.QLinearSigmoid",
                               {bytes, scale, zero_point_name, g.add_scalar(1.0F / 256), add_zero_point(0)});
    const std::string gated =
        g("com.microsoft.QLinearMul", {bytes, scale, zero_point_name, gate, g.add_scalar(1.0F / 256),
                                       add_zero_point(0), scale, zero_point_name});
    const std::string sum   = g("com.microsoft.QLinearAdd", {gated, scale, zero_point_name, bytes, scale,
                                                             zero_point_name, scale, zero_point_name});
    const std::string leaky = g("com.microsoft.QLinearLeakyRelu",
                                {sum, scale, zero_point_name, scale, zero_point_name}, {{"alpha", 0.25F}});
    const std::string both  = g(
        "com.microsoft.QLinearConcat",
        {scale, zero_point_name, leaky, scale, zero_point_name, sum, scale, zero_point_name}, {{"axis", 2}});
    const std::string mean =
        g("com.microsoft.QLinearAveragePool", {both, scale, zero_point_name, scale, zero_point_name},
          {{"kernel_shape", std::vector<std::int64_t>{2, 2}}});
    const std::string chosen =
        g("com.microsoft.QLinearWhere",
          {g("Less", {g.add_scalar(0), g("ReduceMax", {"x"})}), mean, scale, zero_point_name, zero_point_name,
           scale, zero_point_name, scale, zero_point_name});
    const std::string max_pooled =
        g("MaxPool", {chosen}, {{"kernel_shape", std::vector<std::int64_t>{3, 3}}});
    const std::string row = g("Flatten", {g("com.microsoft.QLinearGlobalAveragePool",
                                            {max_pooled, scale, zero_point_name, scale, zero_point_name})});
    g.mark_output(g("com.microsoft.QLinearSoftmax",
                    {row, scale, zero_point_name, g.add_scalar(1.0F / 256), add_zero_point(0)},
                    {{"opset", 13}}));
    g.mark_output(
        g("com.microsoft.QGemm",
          {row, scale, zero_point_name,
           g.add_initializer(generate_random_integers<std::uint8_t>({5, 3}, 0, 255)), scale, zero_point_name,
           g.add_initializer(generate_random_integers<std::int32_t>({1, 5}, -99, 99))},
          {{"transB", 1}}));
    CHECK(std::ranges::count_if(run_and_get_operations({2, 3, 4, 4}), [](const std::string &operation)
                                { return operation.ends_with("Integer"); }) == 7);
}

TEST_CASE_METHOD(QuantizedFixture, "QGemm broadcasts a bias of any shape to the output", "[graph][quantized]")
{
    using Biases = std::vector<std::int32_t>;
    // The product is [[1, 2], [3, 4]]. Each bias is a constant of one node, and an input of another.
    const auto [bias, expected] =
        GENERATE(table<Array, Floats>({{Array({}, Biases{10}), {11, 12, 13, 14}},
                                       {Array({1}, Biases{10}), {11, 12, 13, 14}},
                                       {Array({2}, Biases{10, 20}), {11, 22, 13, 24}},
                                       {Array({1, 2}, Biases{10, 20}), {11, 22, 13, 24}},
                                       {Array({2, 1}, Biases{10, 20}), {11, 12, 23, 24}},
                                       {Array({2, 2}, Biases{10, 20, 30, 40}), {11, 22, 33, 44}}}));
    CAPTURE(bias.shape());
    const std::string x        = g.add_input("x", DataType::U8, {"rows", 2});
    const std::string identity = g.add_initializer(Array({2, 2}, std::vector<std::int8_t>{1, 0, 0, 1}));
    for (const std::string &bias_name :
         {g.add_initializer(bias),
          g.add_input("bias", DataType::S32, std::vector<Dimension>(bias.shape().size(), "?"))})
    {
        const std::string one = g.add_scalar(1);
        g.mark_output(g("com.microsoft.QGemm", {x, one, add_zero_point(0), identity, one, "", bias_name}));
        g.mark_output(
            add_dequantize(g("com.microsoft.QGemm", {x, one, add_zero_point(0), identity, one, "", bias_name,
                                                     g.add_scalar(0.5F), add_zero_point(7)}),
                           0.5F, 7));
    }
    Session session(Model(g, get_test_device(), {.kernel_generation = false}));
    set_inputs(session, {{"x", Array({2, 2}, std::vector<std::uint8_t>{1, 2, 3, 4})}, {"bias", bias}});
    session.run();
    for (std::size_t index = 0; index < g.outputs.size(); ++index)
    {
        CHECK(to_floats(session.output(index)) == expected);
    }
    if (bias.shape().size() == 2 && bias.shape().front() == 2)
    {
        session.set_input("x", Array({1, 2}, std::vector<std::uint8_t>{1, 2}));
        CHECK_THROWS_WITH(session.run(), contains_text("QGemm"));
    }
}

TEST_CASE_METHOD(QuantizedFixture,
                 "Precision::Float16 leaves QGemm's accumulators and column bias in 32 bits",
                 "[graph][quantized]")
{
    const std::string x = g.add_input("x", DataType::U8, {2, 1});
    g.mark_output(g("com.microsoft.QGemm",
                    {x, g.add_scalar(0.5F), add_zero_point(0),
                     g.add_initializer(Array({1, 1}, std::vector<std::int8_t>{1})), g.add_scalar(1), "",
                     g.add_initializer(Array({2, 1}, std::vector<std::int32_t>{1'000'000, 2'000'000}))}));
    Session session(Model(g, get_test_device(), {.precision = Precision::Float16}));
    session.set_input("x", Array({2, 1}, std::vector<std::uint8_t>{2, 4}));
    session.run();
    CHECK(to_floats(session.output(0)) == Floats{500'001, 1'000'002});
}

TEST_CASE_METHOD(QuantizedFixture, "a QLinear operator with no output zero point keeps its input's type",
                 "[graph][quantized]")
{
    using Int8s             = std::vector<std::int8_t>;
    const std::string scale = g.add_scalar(0.25F);
    const std::string input = g.add_input("x", DataType::S8, {1, 4, 1, 1});
    // The type comes from the input's declaration, from its zero point, or only from shape inference.
    const auto [x, zero_point] =
        GENERATE(table<std::string, bool>({{"x", false}, {"copy", true}, {"copy", false}}));
    g.add_node("Identity", {input}, {}, "copy");
    const std::string zero_point_name = zero_point ? g.add_initializer(Array({}, Int8s{0})) : "";
    const std::vector<std::pair<std::string, Int8s>> expected_outputs{
        {g("com.microsoft.QLinearLeakyRelu", {x, scale, zero_point_name, scale}, {{"alpha", 0.5F}}),
         {-50, -2, 0, 50}},
        {g("com.microsoft.QLinearSigmoid", {x, scale, zero_point_name, scale}), {0, 1, 2, 4}},
        {g("com.microsoft.QLinearAdd", {x, scale, zero_point_name, x, scale, zero_point_name, scale}),
         {-128, -8, 0, 100}},
        {g("com.microsoft.QLinearMul", {x, scale, zero_point_name, x, scale, zero_point_name, scale}),
         {127, 4, 0, 127}},
        {g("com.microsoft.QLinearGlobalAveragePool", {x, scale, zero_point_name, scale}), {-100, -4, 0, 50}},
        {g("com.microsoft.QLinearAveragePool", {x, scale, zero_point_name, scale},
           {{"kernel_shape", std::vector<std::int64_t>{1, 1}}}),
         {-100, -4, 0, 50}},
    };
    for (const auto &[name, expected] : expected_outputs)
    {
        g.mark_output(name);
    }
    Session session(Model(g, get_test_device()));
    session.set_input("x", Array({1, 4, 1, 1}, Int8s{-100, -4, 0, 50}));
    session.run();
    for (const auto &[name, expected] : expected_outputs)
    {
        CAPTURE(name, x, zero_point);
        const auto *const values = session.output(name).values<std::int8_t>();
        CHECK(Int8s(values, values + expected.size()) == expected);
    }
}

TEST_CASE_METHOD(QuantizedFixture, "a bad scale or count of scales is an error that names it",
                 "[graph][quantized]")
{
    const std::string x = g.add_f32_input("x", 2);
    const Feeds       feeds{{"x", generate_random_floats({2, 3})}};
    SECTION("in the model")
    {
        const std::string scale = g.add_scalar(GENERATE(0.0F, -1.0F, INFINITY));
        g.mark_output(g("QuantizeLinear", {x, scale}));
        CHECK_THROWS_WITH(Model(g), contains_text("'" + scale + "' has a scale of") &&
                                        contains_text("must be positive and finite"));
    }
    SECTION("from the caller")
    {
        g.mark_output(g("QuantizeLinear", {x, g.add_f32_input("step", 0)}));
        Session session{Model(g, get_test_device())};
        set_inputs(session, feeds);
        session.set_input("step", Array({}, Floats{0}));
        CHECK_THROWS_WITH(session.run(), contains_text("has a scale of 0") && contains_text("'step'"));
    }
    SECTION("one for each row of a MatMul")
    {
        g.mark_output(
            g("QLinearMatMul", {add_quantize(x, 1, 0), add_channel_scales(2, 1), add_zero_point(0),
                                g.add_initializer(generate_random_integers<std::uint8_t>({3, 2}, 0, 9)),
                                g.add_scalar(1), add_zero_point(0), g.add_scalar(1), add_zero_point(0)}));
        CHECK_THROWS_WITH(Model(g), contains_text("has 2 scales but must have 1"));
    }
    SECTION("too few")
    {
        g.mark_output(g("QuantizeLinear", {x, add_channel_scales(2, 1)}));
        CHECK_THROWS_WITH(check_and_get_plan(g, feeds),
                          contains_text("there are 3 channels but 2 values in the scales"));
    }
}
} // namespace arm_compute::test
