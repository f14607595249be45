// Cases that are small enough for a simulator, and that together launch every kernel. tests/oclgrind checks
// that.
#include "tests/unit/cl/DeviceFixture.h"
#include "tests/unit/graph/GraphFixture.h"

namespace arm_compute::test
{
namespace
{
struct KernelFixture
{
    void check(const Names &outputs)
    {
        std::ranges::for_each(outputs, [&](const std::string &output) { g.mark_output(output); });
        Session session{Model(g, Device::OpenCl)};
        check_run(session, g, feeds);
    }

    std::string integers() { return g("Cast", {g("Mul", {x, g.add_scalar(9)})}, {{"to", 7}}); }

    std::string quantize(const std::string &float_values)
    {
        return g("QuantizeLinear", {float_values, quant_scale, zero_point});
    }
    std::string dequantize(const std::string &bytes)
    {
        return g("DequantizeLinear", {bytes, quant_scale, zero_point});
    }
    std::string fake_quantize(const std::string &float_values) { return dequantize(quantize(float_values)); }

    GraphBuilder g;
    /// A power of two, so that the float nodes between conversions are exact too.
    std::string quant_scale = g.add_scalar(1.0F / 64);
    std::string zero_point  = g.add_initializer(Array({}, std::vector<std::uint8_t>{120}));
    std::string x           = g.add_f32_input("x");
    Feeds       feeds{{"x", generate_random_floats({1, 9, 3, 5})}};
};
} // namespace

TEST_CASE_METHOD(KernelFixture, "the GEMM kernels are correct on small cases", "[cl][kernels][tiles]")
{
    feeds[g.add_f32_input("deep", 2)] = generate_random_floats({2, 4100});
    check({g("Relu", {g("Add", {g.add_conv(g.add_conv(x, 9, 8), 8, 9), x})}),
           g("ConvTranspose", {x, g.add_weights({9, 2, 2, 3})}, {{"strides", {3, 2}}}),
           g("MatMul", {"deep", g.add_weights({4100, 3})})});
}

TEST_CASE_METHOD(
    KernelFixture,
    "the GEMM kernels are correct on small cases of vectors, alone and fused with a depthwise convolution",
    "[cl][kernels][tiles]")
{
    const std::string eight = g.add_conv(x, 9, 8, 1);
    g.mark_output(g.add_conv(g.add_conv(g("Add", {g.add_conv(eight, 8, 8), eight}), 8, 8, 1), 8, 8, 3, 8));
    g.mark_output(g("ConvTranspose", {eight, g.add_weights({8, 8, 1, 3})},
                    {{"strides", {1, 2}}, {"dilations", {1, 3}}}));
    for (const Precision precision : {Precision::Float32, Precision::Float16})
    {
        Session session{Model(g, Device::OpenCl, {.precision = precision})};
        check_run(session, g, feeds, precision == Precision::Float16 ? fp16_graph_tolerance : 1e-5);
    }
}

TEST_CASE_METHOD(KernelFixture, "attention is correct over two blocks of keys", "[cl][kernels]")
{
    const std::string scores = g("MatMul", {g.add_f32_input("queries", 2), g.add_weights({5, 70})});
    feeds["queries"]         = generate_random_floats({18, 5});
    check({g("MatMul", {g("Softmax", {g("Add", {scores, g.add_weights({70})})}), g.add_weights({70, 6})})});
}

TEST_CASE_METHOD(KernelFixture, "the window kernels are correct on small cases", "[cl][kernels]")
{
    const std::string nhwc  = g.add_conv(x, 9, 6, 1);
    const std::string nchw  = g("Neg", {x});
    const std::string sizes = g.add_int64_list({1, 9, 4, 7});
    check({g.add_conv(g.add_conv(g.add_conv(nhwc, 6, 6, 3, 6), 6, 6, 5, 6), 6, 12, 1, 6),
           g.add_conv(nchw, 9, 9, 3, 9), g.add_conv(nhwc, 6, 6, 7, 6),
           g("MaxPool", {nhwc}, {{"kernel_shape", {2, 2}}}),
           g("AveragePool", {nchw}, {{"kernel_shape", {3, 5}}}),
           g("Resize", {x, "", "", sizes}, {{"mode", "cubic"}}),
           g("Resize", {nhwc, "", "", g.add_int64_list({1, 6, 4, 7})}, {{"mode", "linear"}}),
           g("LRN", {x}, {{"size", 3}})});

    CLTensor       input = runtime_fixture::make_device_tensor(TensorShape(4, 2));
    CLTensor       maxima;
    CLTensor       indices;
    CLPoolingLayer pooling;
    pooling.configure(&input, &maxima, PoolingLayerInfo(PoolingType::MAX, DataLayout::NCHW), &indices);
    maxima.allocator()->allocate();
    indices.allocator()->allocate();
    pooling.run();
    CHECK(runtime_fixture::download(maxima).at(0) == std::ranges::max(runtime_fixture::download(input)));
}

TEST_CASE_METHOD(KernelFixture, "a single large pooling window is split among work-groups", "[cl][kernels]")
{
    feeds[x] = generate_random_floats({1, 1, 67, 125});
    check({g("MaxPool", {x}, {{"kernel_shape", {67, 125}}}),
           g("AveragePool", {x}, {{"kernel_shape", {68, 125}}, {"pads", {1, 0, 0, 0}}})});
}

TEST_CASE_METHOD(KernelFixture, "the elementwise kernels are correct on small cases", "[cl][kernels]")
{
    const std::string integer_values = integers();
    check({g("Gelu", {g("Add", {x, g.add_weights({9, 1, 1})})}),
           g("Cast", {g("Mul", {x, g.add_scalar(9)})}, {{"to", 6}}),
           g("Where", {g("Less", {x, g.add_scalar(0)}), integer_values, g("Neg", {integer_values})}),
           g("BatchNormalization",
             {x, g.add_weights({9}), g.add_weights({9}), g.add_weights({9}), g.add_weights({9}, 1, 2)}),
           g("Pad", {x, g.add_int64_list({0, 0, 1, 2, 0, 0, 1, -1})}, {{"mode", "reflect"}}), g("Trilu", {x}),
           g("Range", {g.add_scalar(1), g("Cast", {g("Size", {x})}, {{"to", 1}}), g.add_scalar(7)})});
}

TEST_CASE_METHOD(KernelFixture, "the reduction kernels are correct on small cases", "[cl][kernels]")
{
    g.nodes.push_back({"TopK", {x, g.add_int64_list({2})}, {"best", "indices"}});
    check({g("Softmax", {x}, {{"axis", 1}}), g("LayerNormalization", {x, g.add_weights({5})}),
           g("ReduceMean", {x, g.add_int64_list({2, 3})}), g("ReduceMax", {integers()}),
           g("CumSum", {x, g.add_int64_list({1})}), "best", "indices"});
}

TEST_CASE_METHOD(KernelFixture, "rows are normalized whether or not they fit the register cache",
                 "[cl][kernels]")
{
    const auto length = GENERATE(as<std::int64_t>(), 132, 4100);
    feeds[x]          = generate_random_floats({1, 1, 1, length});
    check(
        {g("Softmax", {x}), g("LayerNormalization", {x, g.add_weights({length}), g.add_weights({length})})});
}

TEST_CASE_METHOD(KernelFixture, "a single long reduction row is split among work-groups", "[cl][kernels]")
{
    feeds[x] = generate_random_floats({1, 1, 1, 16400});
    check({g("InstanceNormalization", {x, g.add_weights({1}), g.add_weights({1})}), g("ReduceL2", {x})});
}

TEST_CASE_METHOD(KernelFixture,
                 "the kernels are correct on FP16, alone and in groups, and a new shape builds none",
                 "[cl][kernels][half]")
{
    const std::string planes =
        g.add_conv(g("Mul", {g("Tanh", {g.add_conv(x, 9, 6, 1)}), g.add_weights({6, 1, 1})}), 6, 6, 3, 6);
    const std::string pooled = g("MaxPool", {planes}, {{"kernel_shape", {2, 2}}});
    g.mark_output(
        g("Sigmoid", {g("Softmax", {g("ReduceMean", {g("Gather", {pooled, g.add_int64_list({0, 0})}),
                                                     g.add_int64_list({2})})})}));

    Session           session{Model(g, Device::OpenCl, {.precision = Precision::Float16})};
    const std::size_t programs = CLKernelLibrary::get().get_built_programs().size();
    for (const Shape &shape : {Shape{1, 9, 3, 5}, Shape{2, 9, 2, 3}})
    {
        check_run(session, g, {{x, generate_random_floats(shape)}}, fp16_graph_tolerance);
    }
    CHECK(CLKernelLibrary::get().get_built_programs().size() == programs);
    CHECK(get_operation_names(session.plan()) == Names{"Cast", "Conv+Tanh+Mul", "Conv", "MaxPool", "Gather",
                                                       "ReduceMean", "Softmax", "Sigmoid+Cast"});
}

TEST_CASE_METHOD(KernelFixture, "the GEMM kernels are correct on small cases of integers",
                 "[cl][kernels][tiles]")
{
    check({g("QLinearConv",
             {quantize(x), quant_scale, zero_point, quantize(g.add_weights({6, 3, 2, 2})), quant_scale,
              zero_point, quant_scale, zero_point},
             {{"group", 3}, {"pads", {1, 0, 0, 1}}})});
}

TEST_CASE_METHOD(KernelFixture, "an integer split-K GEMM sums its partial results", "[cl][kernels]")
{
    feeds[g.add_f32_input("deep", 2)] = generate_random_floats({2, 4100});
    check(
        {g("MatMulInteger", {quantize("deep"), quantize(g.add_weights({4100, 3})), zero_point, zero_point})});
}

TEST_CASE_METHOD(KernelFixture, "the other kernels are correct on integers, and a new shape builds none",
                 "[cl][kernels]")
{
    const auto depthwise = [&](const std::string &image, std::int64_t kernel)
    {
        return g("QLinearConv",
                 {image, quant_scale, zero_point, quantize(g.add_weights({9, 1, kernel, kernel})),
                  quant_scale, zero_point, quant_scale, zero_point},
                 {{"group", 9}, {"auto_pad", "SAME_UPPER"}});
    };
    const std::string planes = dequantize(depthwise(depthwise(depthwise(quantize(x), 3), 5), 2));
    const std::string pooled = fake_quantize(
        g("GlobalAveragePool", {fake_quantize(g("Add", {planes, fake_quantize(g("Tanh", {planes}))}))}));
    g.mark_output(fake_quantize(g("Softmax", {pooled}, {{"axis", 1}})));
    g.nodes.push_back({"DynamicQuantizeLinear", {g.add_f32_input("long", 1)}, {"bytes", "scale", "point"}});
    g.mark_output("bytes");

    Session           session{Model(g, Device::OpenCl)};
    const std::size_t programs = CLKernelLibrary::get().get_built_programs().size();
    check_run(session, g,
              {{x, generate_random_floats({1, 9, 2, 4})}, {"long", generate_random_floats({8200})}});
    check_run(session, g, {{x, generate_random_floats({2, 9, 2, 1})}, {"long", generate_random_floats({5})}});
    CHECK(CLKernelLibrary::get().get_built_programs().size() == programs);
}

TEST_CASE("the kernels on integers that only functions use are correct on small cases", "[cl][kernels]")
{
    CLTensor sums;
    CLTensor bytes;
    CLTensor scaled;
    sums.allocator()->init(TensorInfo(TensorShape(2, 1), 1, DataType::S32));
    bytes.allocator()->init(TensorInfo(TensorShape(2, 1), 1, DataType::QASYMM8, QuantizationInfo(1, 0)));
    scaled.allocator()->init(TensorInfo(TensorShape(4, 1), 1, DataType::QASYMM8, QuantizationInfo(1, 0)));
    CLGEMMLowpOutputStage halve;
    CLScale               scale;
    halve.configure(&sums, nullptr, &bytes, {GEMMLowpOutputStageType::QUANTIZE_DOWN_FIXEDPOINT, 0, 1 << 30});
    scale.configure(&bytes, &scaled, {InterpolationPolicy::BILINEAR, BorderMode::REPLICATE});
    for (CLTensor *tensor : {&sums, &bytes, &scaled})
    {
        tensor->allocator()->allocate();
    }

    sums.map();
    std::ranges::copy(std::array{20, 100}, reinterpret_cast<std::int32_t *>(sums.buffer()));
    sums.unmap();
    halve.run();
    scale.run();
    scaled.map();
    CHECK(std::vector<int>(scaled.buffer(), scaled.buffer() + 4) == std::vector{10, 20, 40, 50});
    scaled.unmap();
}

TEST_CASE_METHOD(KernelFixture, "the kernels that move elements are correct on small cases", "[cl][kernels]")
{
    const std::string rows = g.add_initializer(Array({2, 2}, std::vector<std::int64_t>{0, 4, 0, 4}));
    check({g("Transpose", {x}, {{"perm", {0, 2, 3, 1}}}),
           g("Tile", {integers(), g.add_int64_list({1, 1, 1, 2})}),
           g("Gather", {x, g.add_int64_list({-1, 2})}, {{"axis", 1}}),
           g("ScatterND", {x, rows, g.add_weights({2, 3, 5})}, {{"reduction", "add"}})});
}
} // namespace arm_compute::test
