// Each pass changes the nodes as it should, can be switched off, and leaves the values as they were.
#include "tests/unit/graph/GraphFixture.h"

#include <cmath>
#include <limits>

namespace arm_compute::test
{
namespace
{
struct PassFixture
{
    /// Generated kernels would hide what the passes have done.
    static Optimizations get_pass_optimizations()
    {
        Optimizations optimizations;
        optimizations.kernel_generation = false;
        return optimizations;
    }

    Names run_and_get_operations() const
    {
        return get_operation_names(check_and_get_plan(g, feeds, get_pass_optimizations()));
    }

    /// The graph runs as the `expected` operations, but not with `pass` disabled.
    void check_pass(bool Optimizations::*pass, const Names &expected) const
    {
        CHECK(run_and_get_operations() == expected);
        Optimizations without = get_pass_optimizations();
        without.*pass         = false;
        CHECK(get_operation_names(check_and_get_plan(g, feeds, without)) != expected);
    }

    std::string add_random_input(const std::string &name, const Shape &shape)
    {
        feeds[name] = generate_random_floats(shape, feeds.size(), -2, 2);
        return g.add_f32_input(name, shape.size());
    }

    std::string add_multiplication(const std::string &value, float factor)
    {
        return g("Mul", {value, g.add_scalar(factor)});
    }
    std::string add_one(const std::string &value) { return g("Add", {g.add_scalar(1), value}); }

    GraphBuilder g;
    Feeds        feeds;
    std::string  x = add_random_input("x", {2, 4, 5, 6});
};
} // namespace

TEST_CASE_METHOD(PassFixture, "what depends only on constants is computed once", "[graph]")
{
    g.mark_output(
        g("Mul", {x, g("Exp", {g("Transpose", {g("Concat", {g.add_weights({6, 2}), g.add_weights({6, 3})},
                                                 {{"axis", 1}})})})}));
    check_pass(&Optimizations::constant_folding, {"Mul"});
}

TEST_CASE("a small graph cannot ask for large constants", "[graph]")
{
    GraphBuilder g;
    g.mark_output(g("ReduceSum", {g("Exp", {g("ConstantOfShape", {g.add_int64_list({1 << 20, 1 << 20})})})}));
    CHECK(Model(g).weight_bytes() < 1024);

    // Nor for many views of one, nor for a long computation.
    const std::string large = g("ConstantOfShape", {g.add_int64_list({1, 1, 2500, 2500})});
    g.mark_output(g("Conv", {large, g("ConstantOfShape", {g.add_int64_list({1, 1, 1200, 1200})})}));
    for (std::int64_t rows = 1; rows <= 16; rows *= 2)
    {
        g.mark_output(g("Reshape", {large, g.add_int64_list({rows, -1})}));
    }
    CHECK(Model(g).weight_bytes() < (std::size_t{128} << 20));
}

TEST_CASE_METHOD(PassFixture, "a shape that is assembled from extents follows them", "[graph]")
{
    const std::string other  = add_random_input("other", {3, 2});
    const auto        extent = [&](const std::string &value, std::int64_t axis)
    {
        return g("Unsqueeze",
                 {g("Gather", {g("Shape", {value}), g.add_initializer(Array({}, std::vector{axis}))}),
                  g.add_int64_list({0})});
    };
    const std::string shape = g("Concat",
                                {extent(x, -1), g.add_int64_list({1, -1}),
                                 g("Gather", {g("Shape", {other}), g.add_int64_list({1})}), extent(x, 0)},
                                {{"axis", 0}});
    g.mark_output(g("Reshape", {x, shape})).mark_output(shape);
    Session session{Model(g)};
    check_run(session, g, feeds);
    CHECK(session.output(0).shape() == Shape{6, 1, 10, 2, 2});
    feeds[other] = generate_random_floats({1, 5});
    check_run(session, g, feeds);
    CHECK(session.output(0).shape() == Shape{6, 1, 4, 5, 2});

    g.mark_output(g("Concat", {extent(x, 4)}, {{"axis", 0}}));
    CHECK_THROWS_WITH(check_and_get_plan(g, feeds), contains_text("no axis 4"));
}

TEST_CASE_METHOD(PassFixture, "nodes that no output needs do not run", "[graph]")
{
    g("Sin", {g("Cos", {x})});
    g.mark_output(g("Neg", {g("Dropout", {g("Identity", {x})})}));
    check_pass(&Optimizations::dead_node_removal, {"Neg"});
}

TEST_CASE_METHOD(PassFixture, "batch normalization is folded into each kind of convolution", "[graph]")
{
    const int         kind      = GENERATE(0, 1, 2);
    const std::string convolved = kind == 2 ? g("ConvTranspose", {x, g.add_weights({4, 8, 2, 3})})
                                            : g.add_conv(x, 4, 8, 3, kind == 0 ? 1 : 4);
    g.mark_output(g("BatchNormalization", {convolved, g.add_weights({8}), g.add_weights({8}),
                                           g.add_weights({8}), g.add_weights({8}, 1, 2)}));
    check_pass(&Optimizations::batch_normalization_folding,
               {kind == 2 ? "ConvTranspose+BatchNormalization" : "Conv+BatchNormalization"});

    g.mark_output(convolved);
    CHECK(run_and_get_operations().size() == 2);
}

TEST_CASE_METHOD(PassFixture, "a 1-D convolution is fused as a 2-D one is", "[graph]")
{
    const std::string convolved =
        g("Conv", {add_random_input("signal", {2, 4, 9}), g.add_weights({3, 4, 2})});
    g.mark_output(g("Relu", {g("BatchNormalization", {convolved, g.add_weights({3}), g.add_weights({3}),
                                                      g.add_weights({3}), g.add_weights({3}, 1, 2)})}));
    check_pass(&Optimizations::squeeze_sinking, {"Conv+BatchNormalization+Relu"});
}

TEST_CASE_METHOD(PassFixture, "NHWC propagates between convolutions, and a transposed input is read in place",
                 "[graph]")
{
    const auto converted_bytes = [&](const Optimizations &optimizations)
    {
        std::size_t bytes = 0;
        for (const PlannedBuffer &buffer : check_and_get_plan(g, feeds, optimizations).buffers)
        {
            bytes += buffer.kind == PlannedBuffer::Kind::Workspace ? buffer.bytes : 0;
        }
        return bytes;
    };
    const std::string image = g("Transpose", {x}, {{"perm", {0, 3, 1, 2}}});
    const std::string gated = g("Mul", {g.add_conv(image, 6, 6, 1), g("GlobalAveragePool", {image})});
    g.mark_output(g("Transpose", {g.add_conv(gated, 6, 3, 1)}, {{"perm", {0, 2, 3, 1}}}));
    CHECK(run_and_get_operations() == Names{"Conv", "GlobalAveragePool", "Mul", "Conv"});
    CHECK(converted_bytes(get_pass_optimizations()) == 0);

    // The OpenCL kernels read any strides.
    Optimizations nchw_only    = get_pass_optimizations();
    nchw_only.nhwc_propagation = false;
    CHECK((converted_bytes(nchw_only) >= feeds.at(x).bytes()) == (get_test_device() == Device::Cpu));
}

TEST_CASE_METHOD(PassFixture, "a bias, a residual and an activation fuse into the preceding Conv or MatMul",
                 "[graph]")
{
    const bool        is_convolution = GENERATE(false, true);
    const std::string product        = is_convolution ? g("Conv", {x, g.add_weights({4, 4, 1, 1})})
                                                      : g("MatMul", {x, g.add_weights({6, 6})});
    const std::string biased = g("Add", {g.add_weights(is_convolution ? Shape{4, 1, 1} : Shape{6}), product});
    g.mark_output(g("Sigmoid", {g("Add", {biased, x})}));
    for (const auto pass :
         {&Optimizations::bias_fusion, &Optimizations::residual_fusion, &Optimizations::activation_fusion})
    {
        check_pass(pass, {is_convolution ? "Conv+Add+Add+Sigmoid" : "MatMul+Add+Add+Sigmoid"});
    }
}

TEST_CASE_METHOD(PassFixture, "a second activation, and what is added after one, stay unfused", "[graph]")
{
    g.mark_output(g("Add", {g("Tanh", {g("Relu", {g.add_conv(x, 4, 4)})}), x}));
    CHECK(run_and_get_operations() == Names{"Conv+Relu", "Tanh", "Add"});
}

TEST_CASE_METHOD(PassFixture, "fused nodes fall back to unfused nodes at shapes that only those support",
                 "[graph]")
{
    g.mark_output(g("Relu", {g("Add", {g.add_conv(x, 4, 4), g.add_f32_input("other")})}));
    Session session{Model(g)};
    for (const Shape &shape : {Shape{2, 4, 5, 6}, Shape{1, 4, 1, 6}, Shape{2, 4, 5, 6}})
    {
        feeds["other"] = generate_random_floats(shape, 1);
        check_run(session, g, feeds);
        CHECK(get_operation_names(session.plan()) ==
              (shape[0] == 2 ? Names{"Conv+Add+Relu"} : Names{"Conv", "Add", "Relu"}));
    }
    session.set_input("other", generate_random_floats({2, 3, 5, 6}));
    CHECK_THROWS_WITH(session.run(), contains_text("(Add)") && contains_text("'other' float32 2x3x5x6"));
}

TEST_CASE_METHOD(PassFixture, "GELU is recognized however it is grouped", "[graph]")
{
    const auto gate = [&](int variant)
    {
        const float root = 0.7978845608f;
        const float cube = 0.044715f;
        return add_one(
            variant == 0   ? g("Erf", {g("Div", {x, g.add_scalar(std::sqrt(2.0f))})})
            : variant == 1 ? g("Erf", {add_multiplication(x, std::sqrt(0.5f))})
            : variant == 2
                ? g("Tanh",
                    {add_multiplication(
                        g("Add", {x, add_multiplication(g("Pow", {x, g.add_scalar(3)}), cube)}), root)})
            : variant == 3
                ? g("Tanh",
                    {add_multiplication(
                        g("Add", {add_multiplication(g("Mul", {x, g("Mul", {x, x})}), cube), x}), root)})
                : g("Tanh", {g("Mul", {add_multiplication(x, root),
                                       add_one(g("Mul", {add_multiplication(x, cube), x}))})}));
    }(GENERATE(range(0, 5)));
    const int grouping = GENERATE(0, 1, 2);
    g.mark_output(grouping == 0   ? add_multiplication(g("Mul", {x, gate}), 0.5f)
                  : grouping == 1 ? g("Mul", {add_multiplication(x, 0.5f), gate})
                                  : g("Mul", {x, add_multiplication(gate, 0.5f)}));
    check_pass(&Optimizations::gelu_recognition, {"Gelu"});
}

TEST_CASE_METHOD(PassFixture, "what only resembles GELU is left alone", "[graph]")
{
    const int         variation = GENERATE(0, 1, 2);
    const std::string gate =
        add_one(g("Erf", {add_multiplication(variation == 0 ? g("Neg", {x}) : x,
                                             variation == 1 ? 0.707f : std::sqrt(0.5f))}));
    g.mark_output(g("Mul", {add_multiplication(x, 0.5f), gate})).mark_output(variation == 2 ? gate : x);
    CHECK(std::ranges::count(run_and_get_operations(), "Gelu") == 0);
}

TEST_CASE_METHOD(PassFixture, "SiLU and hard swish are recognized, and fused", "[graph]")
{
    const std::string y       = g.add_conv(x, 4, 4);
    const int         variant = GENERATE(0, 1, 2);
    g.mark_output(g("Mul", {variant == 2 ? g("HardSigmoid", {y}, {{"alpha", 1.0 / 6}})
                                         : g("Sigmoid", {variant == 0 ? y : add_multiplication(y, 1.702f)}),
                            y}));
    check_pass(&Optimizations::silu_recognition, {variant == 2 ? "Conv+HardSwish" : "Conv+Silu"});
}

TEST_CASE_METHOD(PassFixture, "layer normalization is recognized over the last axes, and only those",
                 "[graph]")
{
    using Axes         = std::vector<std::int64_t>;
    const Axes axes    = GENERATE(Axes{-1}, Axes{3}, Axes{-1, -2}, Axes{2, 3}, Axes{2}, Axes{-2}, Axes{1, 3});
    const auto centre  = [&] { return g("Sub", {x, g("ReduceMean", {x}, {{"axes", axes}})}); };
    const auto centred = centre();
    const auto square =
        GENERATE(false, true) ? g("Mul", {centred, centred}) : g("Pow", {centre(), g.add_scalar(2)});
    const auto variance = g("Add", {g("ReduceMean", {square, g.add_int64_list(axes)}), g.add_scalar(1e-3f)});
    g.mark_output(g("Add", {g("Mul", {g.add_weights({6}), g("Div", {centred, g("Sqrt", {variance})})}),
                            g.add_weights({6})}));
    if (axes != Axes{2} && axes != Axes{-2} && axes != Axes{1, 3})
    {
        check_pass(&Optimizations::layer_normalization_recognition, {"LayerNormalization"});
    }
    else
    {
        CHECK(run_and_get_operations().size() >= 9);
    }
}

TEST_CASE_METHOD(PassFixture, "softmax and its logarithm are recognized", "[graph]")
{
    const bool        is_logarithm = GENERATE(false, true);
    const std::string axis         = g.add_int64_list({GENERATE(1, -1, -2)});
    const std::string shifted      = g("Sub", {x, g("ReduceMax", {x, axis})});
    const std::string powers       = g("Exp", {shifted});
    const std::string sum          = g("ReduceSum", {powers, axis});
    g.mark_output(is_logarithm ? g("Sub", {shifted, g("Log", {sum})}) : g("Div", {powers, sum}));
    check_pass(&Optimizations::softmax_recognition, {is_logarithm ? "LogSoftmax" : "Softmax"});
}

TEST_CASE_METHOD(PassFixture, "attention is recognized with each kind of scale and mask", "[graph]")
{
    const std::string keys =
        g("Transpose", {add_random_input("keys", {2, 4, 7, 6})}, {{"perm", {0, 1, 3, 2}}});
    const std::string values = add_random_input("values", {2, 1, 7, 3});
    std::string       weights;
    SECTION("a scale on the scores, and a mask that is added")
    {
        const std::string scores = g("Div", {g("MatMul", {x, keys}), g.add_scalar(2.5f)});
        weights =
            g("Cast",
              {g("Softmax", {g("Add", {add_random_input("mask", {2, 1, 1, 7}), scores})}, {{"axis", 3}})},
              {{"to", 1}});
    }
    SECTION("a mask that selects")
    {
        const std::string kept =
            g.add_initializer(Array({7}, std::vector{true, false, true, true, false, true, true}));
        weights = g("Softmax", {g("Where", {kept, g("MatMul", {x, keys}), g.add_scalar(-1e9f)})});
    }
    SECTION("a scale from the shape on both factors, and zeros for rows that are all masked")
    {
        const std::string depth = g("Cast", {g("Shape", {x}, {{"start", -1}})}, {{"to", 1}});
        const std::string root  = g("Sqrt", {g("Reciprocal", {g("Sqrt", {depth})})});
        Floats            mask(5 * 7);
        std::fill_n(mask.begin() + 5, 10, -std::numeric_limits<float>::infinity());
        const std::string scores = g("MatMul", {g("Mul", {x, root}), g("Mul", {keys, root})});
        const std::string softmax =
            g("Softmax", {g("Add", {scores, g.add_initializer(Array({5, 7}, mask))})});
        weights = g("Where", {g("IsNaN", {softmax}), g.add_scalar(0), softmax});
    }
    g.mark_output(g("MatMul", {weights, values}));
    check_pass(&Optimizations::attention_recognition, {"Attention"});
}

TEST_CASE_METHOD(PassFixture, "a softmax down the columns is not attention", "[graph]")
{
    const std::string scores = g("MatMul", {x, add_random_input("keys", {2, 4, 6, 7})});
    g.mark_output(
        g("MatMul", {g("Softmax", {scores}, {{"axis", 2}}), add_random_input("values", {2, 4, 7, 3})}));
    CHECK(run_and_get_operations() == Names{"MatMul", "Softmax", "MatMul"});
}
} // namespace arm_compute::test
